cmake_minimum_required(VERSION 3.25)
project(fray VERSION 0.1.0 LANGUAGES C)

option(FRAY_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(FRAY_EXPLAIN "Have undefined behaviour described, where it would only trap" OFF)
option(FRAY_FUZZ "The same with libFuzzer's instrumentation, which takes clang" OFF)
option(FRAY_COVERAGE "Build what the tests run, counting how often each line does" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# A fused multiply-add rounds differently, and would change hashes from one machine to the next.
add_compile_options(-ffp-contract=off -fno-math-errno
  -Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wvla -Werror)
include_directories(include)

if(FRAY_FUZZ)
  set(FRAY_SANITIZE ON)
  add_compile_options(-fsanitize=fuzzer-no-link -w) # The warnings are gcc's to give.
endif()

if(FRAY_SANITIZE OR FRAY_COVERAGE)
  set(for_tests ON)
endif()

if(FRAY_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer ${sanitizers})
  add_link_options(${sanitizers})
  if(NOT FRAY_FUZZ AND NOT FRAY_EXPLAIN)
    # UBSan's descriptions are half of the program, and every process would search them for leaks.
    add_compile_options(-fsanitize-undefined-trap-on-error)
    add_link_options(-fsanitize-undefined-trap-on-error)
  endif()
  add_link_options(-fuse-ld=lld)
  set(CMAKE_EXE_LINKER_FLAGS -no-pie) # Or each of the tests' many starts relocates its checks.
elseif(FRAY_COVERAGE)
  # Processes share their counters: see tests/coverage/.
  add_compile_options(-O1 --coverage -fprofile-update=atomic -fdata-sections -w)
  add_link_options(--coverage)
else()
  add_compile_options(-O3 -g1 -fno-plt "-fmacro-prefix-map=${CMAKE_SOURCE_DIR}/=") # Macros may use __FILE__.
  add_link_options(-Wl,-z,relro,-z,now)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET jansson libzip libzstd libxxhash libcrypto
  libseccomp libutf8proc libuv libnghttp2 libssl sqlite3 libcmark expat zlib libnats)
find_library(WSLAY_LIBRARY wslay REQUIRED)
pkg_check_modules(CURL REQUIRED libcurl>=7.80) # Only its headers: it is loaded on first use.
pkg_check_modules(LUA REQUIRED lua5.4)
find_library(LUA_ARCHIVE liblua5.4.a REQUIRED)

# Debian 12 packages llhttp as source alone.
pkg_check_modules(LLHTTP QUIET IMPORTED_TARGET libllhttp)
if(LLHTTP_FOUND)
  add_library(llhttp ALIAS PkgConfig::LLHTTP)
else()
  file(GLOB llhttp_sources /usr/share/llhttp/*.c)
  add_library(llhttp STATIC ${llhttp_sources})
  target_include_directories(llhttp SYSTEM PUBLIC /usr/share/include/llhttp)
  target_compile_options(llhttp PRIVATE -w)
  # Before version 9, it otherwise takes any two bytes for the end of a chunk.
  target_compile_definitions(llhttp PRIVATE LLHTTP_STRICT_MODE=1)
endif()

# The engine is every layer but the command line. Lua is linked from its static archive, so that
# the linker can send some of its calls to src/script/numbers.c.
file(GLOB engine_sources CONFIGURE_DEPENDS src/*/*.c src/*/*/*.c)
list(FILTER engine_sources EXCLUDE REGEX "/src/(cli|sandbox/usher)/[^/]*$")
add_library(engine STATIC ${engine_sources})
target_compile_definitions(engine PUBLIC _GNU_SOURCE FRAY_VERSION="${PROJECT_VERSION}")
target_include_directories(engine PUBLIC src)
target_include_directories(engine SYSTEM PUBLIC ${LUA_INCLUDE_DIRS} ${CURL_INCLUDE_DIRS})
target_link_libraries(engine PUBLIC PkgConfig::LIBRARIES llhttp ${WSLAY_LIBRARY} ${LUA_ARCHIVE} m
  ${CMAKE_DL_LIBS})
foreach(name pow lua_tonumberx luaO_tostring)
  target_link_options(engine PUBLIC -Wl,--wrap=${name} -Wl,--undefined=__wrap_${name})
endforeach()
if(FRAY_SANITIZE AND NOT FRAY_FUZZ)
  target_sources(engine PRIVATE tests/sanitizer_options.c)
  target_link_options(engine PUBLIC -Wl,--undefined=__asan_default_options)
endif()

# A cached navigation graph is named by the code that built it too, so none can outlive that code.
file(GLOB survey_sources CONFIGURE_DEPENDS src/navigation/* src/physics/*.[ch])
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${survey_sources})
foreach(survey_source ${survey_sources})
  file(SHA256 ${survey_source} source_hash)
  string(SHA256 survey_hash "${survey_hash}${source_hash}")
endforeach()
set_source_files_properties(src/navigation/atlas.c PROPERTIES
  COMPILE_DEFINITIONS SURVEY_SOURCES="${survey_hash}")

# The store's migrations are part of the program: each file becomes one string.
file(GLOB migration_files CONFIGURE_DEPENDS src/store/migrations/*.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migration_files})
foreach(migration_file ${migration_files})
  file(READ ${migration_file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND migrations "\"${bytes}\",\n")
endforeach()
file(GENERATE OUTPUT migrations.c CONTENT "const char *const STORE_MIGRATIONS[] = {${migrations}0};\n")
target_sources(engine PRIVATE ${CMAKE_BINARY_DIR}/migrations.c)

# Native games find the contract's functions in the program itself.
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(fray ${cli_sources})
target_link_libraries(fray PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,engine>")
target_link_options(fray PRIVATE "-Wl,--export-dynamic-symbol=fray_*")

# The proofs of collision listen in on the hulls that go into a clip, which the optimiser would hide.
file(GLOB proof_sources CONFIGURE_DEPENDS tests/physics/*.c)
add_executable(prove_collision ${proof_sources})
target_link_libraries(prove_collision PRIVATE engine -Wl,--wrap=clip_builder_add)
set_source_files_properties(src/assets/space/clip_builder.c PROPERTIES COMPILE_OPTIONS -fno-lto)

# For the benchmarks: a bare server on src/net, which is a floor, a crowd of players, traces, and
# a worker that plays nothing, with its floor.
foreach(name echo_server room_clients level_traces empty_worker bare_queue)
  add_executable(${name} bench/${name}.c)
  target_link_libraries(${name} PRIVATE engine)
endforeach()

# What times the frames of arena's peer, from within its process.
add_library(frame_meter MODULE bench/frame_meter.c)
target_compile_definitions(frame_meter PRIVATE _GNU_SOURCE)
set_target_properties(frame_meter PROPERTIES PREFIX "")

# Optimised, each takes long to link, and only `make acceptance` and `make bench` run them so.
set(tools prove_collision echo_server room_clients level_traces empty_worker bare_queue)
add_custom_target(tools DEPENDS ${tools})
if(NOT for_tests)
  set_target_properties(${tools} PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# The program finds its games, SDKs and pages in `share`, beside it.
set(share ${CMAKE_BINARY_DIR}/share)
file(MAKE_DIRECTORY ${share}/games)
foreach(folder sdk templates)
  file(CREATE_LINK ${CMAKE_SOURCE_DIR}/${folder} ${share}/${folder} SYMBOLIC)
endforeach()

file(CREATE_LINK ${CMAKE_SOURCE_DIR}/docs/openapi.json ${share}/openapi.json SYMBOLIC)

# `make toolchains` may fill this in later: the link need not lead anywhere yet.
file(MAKE_DIRECTORY ${share}/tools)
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/.tools/dotnet ${share}/tools/dotnet SYMBOLIC)

# Once it is installed, this is the native program, which needs nothing beside it.
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/node_modules/esbuild/bin/esbuild ${share}/tools/esbuild SYMBOLIC)

# The first process of a container runs in any image, so it is static, and has no sanitizer.
find_library(STATIC_LIBC libc.a)
if(STATIC_LIBC)
  add_executable(usher src/sandbox/usher/usher.c src/sandbox/ulimits_set.c)
  target_include_directories(usher PRIVATE src)
  target_compile_definitions(usher PRIVATE _GNU_SOURCE)
  target_compile_options(usher PRIVATE -fno-sanitize=all)
  target_link_options(usher PRIVATE -static -s -fno-sanitize=all)
  set_target_properties(usher PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${share}/tools)
endif()

# A game's client module is checked against this contract, by this tsc or else by the one on PATH.
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/web/client/contract.ts ${share}/client-contract.ts SYMBOLIC)
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/node_modules/typescript/bin/tsc ${share}/tools/tsc SYMBOLIC)

file(GLOB game_files CONFIGURE_DEPENDS games/*/game.lua games/*/game.c)
foreach(game_file ${game_files})
  cmake_path(GET game_file PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  if(game_file MATCHES "\\.lua$")
    file(CREATE_LINK ${folder} ${share}/games/${name} SYMBOLIC)
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
    list(FILTER assets EXCLUDE REGEX "\\.[ch]$")
    file(MAKE_DIRECTORY ${share}/games/${name})
    add_library(${name} MODULE ${sources})
    target_include_directories(${name} PRIVATE ${folder})
    target_link_libraries(${name} PRIVATE m)
    set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden
      PREFIX "" OUTPUT_NAME game LIBRARY_OUTPUT_DIRECTORY ${share}/games/${name})
    foreach(asset ${assets})
      configure_file(${folder}/${asset} ${share}/games/${name}/${asset} COPYONLY)
    endforeach()
  endif()
endforeach()

# The physics, for browsers. It is given no C library, so the build fails if it comes to need one.
find_program(CLANG clang REQUIRED)
file(GLOB_RECURSE physics_sources CONFIGURE_DEPENDS src/physics/*.c)
file(GLOB physics_headers CONFIGURE_DEPENDS src/physics/*.h include/fray/*.h)
file(MAKE_DIRECTORY ${share}/web)
add_custom_command(
  OUTPUT ${share}/web/physics.wasm
  COMMAND ${CLANG} --target=wasm32 -std=c17 -O2 -flto -mbulk-memory -ffp-contract=off
    -fno-math-errno -ffreestanding -nostdlib -nostdlibinc
    -Wl,--no-entry,--strip-all,--export=__heap_base
    -I${CMAKE_SOURCE_DIR}/include -I${CMAKE_SOURCE_DIR}/src ${physics_sources}
    -o ${share}/web/physics.wasm
  DEPENDS ${physics_sources} ${physics_headers}
  COMMENT "Building the physics to WebAssembly"
  VERBATIM)

# The same natively, for a test that compares the two. The sanitizers would slow it tenfold.
add_executable(wander tests/movement/wander.c ${physics_sources})
target_include_directories(wander PRIVATE src)
target_compile_definitions(wander PRIVATE _GNU_SOURCE)
target_compile_options(wander PRIVATE -O3 -fno-sanitize=all)
target_link_libraries(wander PRIVATE m)

# The web app, and the pages into which `fray replay export` puts a replay.
find_program(NODE node REQUIRED)
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS web/*)
add_custom_command(
  OUTPUT ${share}/web/replay.html ${share}/web/replay-3d.html ${share}/web/app/index.html
  COMMAND ${NODE} ${CMAKE_SOURCE_DIR}/web/build.mjs ${share}/web
  DEPENDS ${web_sources} ${share}/web/physics.wasm package-lock.json tsconfig.json
  COMMENT "Bundling the viewer and the web app"
  VERBATIM)
add_custom_target(viewer ALL DEPENDS ${share}/web/replay.html)

if(NOT for_tests)
  include(packaging/install.cmake)
endif()

# Each file of unit tests is a program, and runs under the sanitizers.
if(for_tests)
  pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
  file(GLOB unit_tests CONFIGURE_DEPENDS tests/unit/*.c)
  foreach(source ${unit_tests})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE engine PkgConfig::CMOCKA)
    target_compile_options(${name} PRIVATE -Wno-unused-parameter) # cmocka passes each test a state.
    target_link_options(${name} PRIVATE -fsanitize=address) # Some count allocations by its hooks.
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY unit)
  endforeach()
  target_link_options(test_lua_refusals PRIVATE -Wl,--wrap=lua_newstate)
endif()

# The fuzzers' targets are one program. Without libFuzzer, it only runs the inputs that it is given.
if(for_tests)
  file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.c)
  if(FRAY_FUZZ)
    list(FILTER fuzz_sources EXCLUDE REGEX "/rerun.c$")
  endif()
  file(GLOB config_sources CONFIGURE_DEPENDS src/cli/arguments.c src/cli/config*.c)
  add_executable(fuzzer ${fuzz_sources} ${config_sources})
  set_source_files_properties(tests/fuzz/specimens.c PROPERTIES
    COMPILE_DEFINITIONS TESTS_FOLDER="${CMAKE_SOURCE_DIR}/tests")
  add_dependencies(fuzzer arena connect4-c)
  target_link_libraries(fuzzer PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,engine>")
  target_link_options(fuzzer PRIVATE $<$<BOOL:${FRAY_FUZZ}>:-fsanitize=fuzzer> -rdynamic)
  target_link_options(fuzzer PRIVATE -Wl,--wrap=crew_take_berth,--wrap=chores_run) # For rig.h.
endif()

# The tests spend little time in these, which compile in half the time without the optimiser.
if(FRAY_SANITIZE AND NOT FRAY_FUZZ)
  file(GLOB_RECURSE seldom_run bench/*.c src/*.c tests/fuzz/*.c tests/unit/*.c)
  list(FILTER seldom_run INCLUDE REGEX
    "/(bench|fuzz|unit|cli|net|queue|remote|runner|sandbox|sdk|server(/contest)?|store|worker)/[^/]*$")
  set_property(SOURCE ${seldom_run} APPEND PROPERTY
    COMPILE_OPTIONS -O0 --param=asan-instrumentation-with-call-threshold=0)
endif()

if(FRAY_COVERAGE)
  include(tests/coverage/coverage.cmake)
endif()
