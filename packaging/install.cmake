# What `make install` puts under a prefix. docs/installing.md has the layout.
#
# The program keeps `share` beside it, as in build/, and bin/fray is a relative link to it. No file
# names the prefix, so the whole can be moved.
set(CMAKE_INSTALL_MESSAGE NEVER)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME fray)
set(packaging ${CMAKE_CURRENT_LIST_DIR})
set(installed lib/fray/share)
set(documents share/doc/fray)
set(litter PATTERN __pycache__ EXCLUDE PATTERN ".*_cache" EXCLUDE)

function(install_link target link)
  cmake_path(GET link FILENAME name)
  cmake_path(GET link PARENT_PATH folder)
  file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/links)
  file(CREATE_LINK ${target} ${CMAKE_BINARY_DIR}/links/${name} SYMBOLIC)
  install(FILES ${CMAKE_BINARY_DIR}/links/${name} DESTINATION ${folder})
endfunction()

install(TARGETS fray DESTINATION lib/fray)
install_link(../lib/fray/fray bin/fray)

# What build/share has links to.
install(DIRECTORY sdk templates ${share}/web DESTINATION ${installed} ${litter}
  PATTERN "*.sh" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
    WORLD_READ WORLD_EXECUTE)
install(FILES docs/openapi.json DESTINATION ${installed})
install(FILES web/client/contract.ts DESTINATION ${installed} RENAME client-contract.ts)
foreach(game_file ${game_files})
  cmake_path(GET game_file PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  if(TARGET ${name})
    install(DIRECTORY ${share}/games/${name} DESTINATION ${installed}/games ${litter}
      PATTERN game.so EXCLUDE)
    install(TARGETS ${name} DESTINATION ${installed}/games/${name})
  else()
    install(DIRECTORY ${folder} DESTINATION ${installed}/games ${litter})
  endif()
endforeach()

if(TARGET usher)
  install(TARGETS usher DESTINATION ${installed}/tools)
endif()

# Both tools are native programs, which need no Node.js. tsc finds its declarations beside it.
file(GLOB typescript CONFIGURE_DEPENDS node_modules/@typescript/typescript-linux-*)
install(PROGRAMS node_modules/esbuild/bin/esbuild DESTINATION ${installed}/tools)
install(PROGRAMS ${typescript}/lib/tsc DESTINATION ${installed}/tools/typescript)
install(DIRECTORY ${typescript}/lib/ DESTINATION ${installed}/tools/typescript
  FILES_MATCHING PATTERN "*.d.ts")
install_link(typescript/tsc ${installed}/tools/tsc)

# What `make toolchains` fetched, if it has. An empty conda-meta tells sdk/probes/dotnet.sh that
# .NET's libraries lie beside it; what is left out names the checkout.
install(DIRECTORY .tools/dotnet/ DESTINATION ${installed}/tools/dotnet
  COMPONENT toolchains EXCLUDE_FROM_ALL OPTIONAL USE_SOURCE_PERMISSIONS
  REGEX "/dotnet/+(bin|etc|include|conda-meta/.*|lib/icu|lib/pkgconfig)$" EXCLUDE)

# For native games.
configure_file(${packaging}/fray.pc.in fray.pc @ONLY)
install(DIRECTORY include/fray DESTINATION include)
install(FILES ${CMAKE_BINARY_DIR}/fray.pc DESTINATION lib/pkgconfig)
install(DIRECTORY games/connect4-c examples/ DESTINATION ${documents}/examples ${litter})

# The program writes most of its manual page, and answers the shells' questions.
add_custom_command(
  OUTPUT fray.1
  COMMAND ${CMAKE_COMMAND} -DFRAY=$<TARGET_FILE:fray> -DVERSION=${PROJECT_VERSION}
    -P ${packaging}/manual.cmake
  DEPENDS fray ${packaging}/fray.1.in ${packaging}/manual.cmake
  COMMENT "Writing the manual page"
  VERBATIM)
add_custom_target(manual ALL DEPENDS fray.1)
install(FILES ${CMAKE_BINARY_DIR}/fray.1 DESTINATION share/man/man1)
install(FILES ${packaging}/completion/fray.bash
  DESTINATION share/bash-completion/completions RENAME fray)
install(FILES ${packaging}/completion/_fray DESTINATION share/zsh/site-functions)
install(FILES ${packaging}/completion/fray.fish DESTINATION share/fish/vendor_completions.d)

# For running as a service.
file(GLOB units CONFIGURE_DEPENDS ${packaging}/systemd/*.service)
file(GLOB samples CONFIGURE_DEPENDS ${packaging}/*.conf ${packaging}/*.env ${packaging}/Caddyfile)
install(FILES ${units} DESTINATION lib/systemd/system)
install(FILES ${packaging}/systemd/sysusers.conf DESTINATION lib/sysusers.d RENAME fray.conf)
install(FILES ${samples} DESTINATION ${documents}/examples)

install(FILES README.md DEVELOPERS.md LICENSE DESTINATION ${documents})
install(DIRECTORY docs DESTINATION ${documents})

# The licences of all that is copied or linked in. Lua's is the comment that ends its header.
set(licences ${documents}/licences)
find_file(LUA_HEADER lua.h HINTS ${LUA_INCLUDE_DIRS} REQUIRED)
file(READ ${LUA_HEADER} lua_header)
string(REGEX MATCH "\\* Copyright \\(C\\)[^/]*/or[^/]*\n" lua_licence "${lua_header}")
string(REGEX REPLACE "\\* ?" "" lua_licence "${lua_licence}")
file(GENERATE OUTPUT lua.txt CONTENT "${lua_licence}")
install(FILES ${CMAKE_BINARY_DIR}/lua.txt DESTINATION ${licences})
if(NOT LLHTTP_FOUND)
  install(FILES /usr/share/doc/node-llhttp/copyright DESTINATION ${licences} RENAME llhttp.txt)
endif()
install(FILES /usr/share/doc/libc6-dev/copyright DESTINATION ${licences} RENAME glibc.txt OPTIONAL)
install(FILES node_modules/esbuild/LICENSE.md DESTINATION ${licences} RENAME esbuild.txt)
install(FILES ${typescript}/LICENSE DESTINATION ${licences} RENAME typescript.txt)
install(FILES ${typescript}/NOTICE.txt DESTINATION ${licences} RENAME typescript-notices.txt)
install(CODE "file(GLOB web_licences \"${share}/web/app/licences-*.txt\")
  file(INSTALL \${web_licences} MESSAGE_NEVER
    DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${licences}\" RENAME web.txt)")
