// Declared names in C, where one scope holds the game's, the SDK's and the C library's.
#include <fnmatch.h>

#include "sdk/c.h"
#include "sdk/naming.h"

// Shell patterns for the names that are taken: the keywords of C and C++, the SDK's own, and what
// the standard headers, unistd.h and pthread.h define. A macro with arguments, such as assert, is
// no obstacle. Each list has only what a name in its case can be.
// clang-format off
static const char *const TAKEN_MEMBERS[] = {
    "alignas", "alignof", "and", "and_eq", "asm", "auto", "bitand", "bitor", "bool", "break",
    "case", "catch", "char", "char8_t", "char16_t", "char32_t", "class", "co_await", "co_return",
    "co_yield", "compl", "concept", "const", "const_cast", "consteval", "constexpr", "constinit",
    "continue", "contract_assert", "decltype", "default", "delete", "do", "double", "dynamic_cast",
    "else", "enum", "explicit", "export", "extern", "false", "float", "for", "friend", "goto", "if",
    "inline", "int", "long", "mutable", "namespace", "new", "noexcept", "not", "not_eq", "nullptr",
    "operator", "or", "or_eq", "private", "protected", "public", "register", "reinterpret_cast",
    "requires", "restrict", "return", "short", "signed", "sizeof", "static", "static_assert",
    "static_cast", "struct", "switch", "template", "this", "thread_local", "throw", "true", "try",
    "typedef", "typeid", "typename", "typeof", "typeof_unqual", "union", "unsigned", "using",
    "virtual", "void", "volatile", "wchar_t", "while", "xor", "xor_eq",

    "complex", "errno", "i386", "imaginary", "int32_t", "linux", "math_errhandling", "noreturn",
    "sa_handler", "sa_sigaction", "sched_priority", "si_*", "sigev_*", "st_[acm]time", "stderr",
    "stdin", "stdout", "unix", NULL,
};

static const char *const TAKEN_TYPES[] = {
    "Fray*", "BUFSIZ", "DIR", "E[A-Z0-9]*", "FILE", "I", "INFINITY", "MINSIGSTKSZ", "NAN",
    "NFDBITS", "NGREG", "NSIG", "NULL", "PRI[bBdiouxX]*", "SCN[bdioux]*", "SIG[A-Z]*", "WCONTINUED",
    "WEOF", "WEXITED", "WNOHANG", "WNOWAIT", "WSTOPPED", "WUNTRACED", NULL,
};

static const char *const TAKEN_CONSTANTS[] = {
    "FRAY_*", "AIO_PRIO_*", "ATOMIC_*_LOCK_FREE", "ATOMIC_*_INIT", "BC_*_MAX", "BIG_ENDIAN",
    "BUS_ADR*", "BUS_*ERR*", "BYTE_ORDER", "CHARCLASS_NAME_MAX", "CHAR_BIT", "CHAR_M[AI][XN]",
    "CLD_*", "CLOCKS_PER_SEC", "CLOCK_*TIME*", "CLOCK_MONOTONIC*", "CLOCK_TAI", "COLL_WEIGHTS_MAX",
    "DBL_*", "DECIMAL_DIG", "DELAYTIMER_MAX", "EXIT_FAILURE", "EXIT_SUCCESS", "EXPR_NEST_MAX",
    "FD_SETSIZE", "FE_*", "FILENAME_MAX", "FLT_*", "FOPEN_MAX", "FPE_*", "FP_*", "F_*LOCK",
    "F_TEST", "[FRWX]_OK", "HOST_NAME_MAX", "HUGE_VAL*", "ILL_*", "INTMAX_*", "INTPTR_*",
    "INT[0-9]*_M[AI][XN]", "INT_FAST*", "INT_LEAST*", "INT_M[AI][XN]", "LC_*", "LDBL_*", "LINE_MAX",
    "LITTLE_ENDIAN", "LLONG_*", "LOGIN_NAME_MAX", "LONG_M[AI][XN]", "L_INCR", "L_SET", "L_XTND",
    "MATH_ERR*", "MAX_CANON", "MAX_INPUT", "MB_*_MAX", "MQ_PRIO_MAX", "M_*", "NAME_MAX",
    "NGROUPS_MAX", "ONCE_FLAG_INIT", "PATH_MAX", "PDP_ENDIAN", "PIPE_BUF", "POLL_ERR", "POLL_HUP",
    "POLL_IN", "POLL_MSG", "POLL_OUT", "POLL_PRI", "PTHREAD_*", "PTRDIFF_*", "RAND_MAX",
    "RE_DUP_MAX", "RTSIG_MAX", "SA_*", "SCHAR_*", "SCHED_*", "SEEK_CUR", "SEEK_END", "SEEK_SET",
    "SEGV_*", "SEM_VALUE_MAX", "SHRT_*", "SIGEV_*", "SIG_*", "SIZE_MAX", "SI_*", "SSIZE_MAX",
    "SS_*", "STD*_FILENO", "TIMER_ABSTIME", "TIME_UTC", "TMP_MAX", "TSS_DTOR_ITERATIONS",
    "TTY_NAME_MAX", "UCHAR_*", "UINT*", "ULLONG_*", "ULONG_*", "USHRT_*", "WCHAR_*", "WINT_*",
    "XATTR_*", NULL,
};
// clang-format on

static const char *avoid(const char *name, const char *const *taken, struct arena *arena) {
    for (; *taken; taken++) {
        if (fnmatch(*taken, name, 0) == 0) {
            return arena_format(arena, "%s_", name);
        }
    }
    return name;
}

const char *c_type(const struct c_sdk *sdk, const struct type *type) {
    switch (type->kind) {
    case FRAY_BOOL:
        return "bool";
    case FRAY_INT:
        return "int32_t";
    case FRAY_FLOAT:
        return "double";
    case FRAY_STRING:
        return "const char *";
    default:
        return glossary_find(sdk->glossary, type)->name;
    }
}

const char *c_member(const struct c_sdk *sdk, const struct member *field) {
    return avoid(naming_snake(field->name, sdk->arena), TAKEN_MEMBERS, sdk->arena);
}

const char *c_constant(const struct c_sdk *sdk, const struct type *type, uint32_t place) {
    return sdk->constants[type - sdk->game->schema->types][place];
}

const char *c_function(const struct c_sdk *sdk, const struct type *type) {
    static const char *const VERBS[] = {
        [FRAY_ENUM] = "name", [FRAY_LIST] = "new", [FRAY_RECORD] = "default"};
    return arena_format(sdk->arena, "%s_%s", naming_snake(c_type(sdk, type), sdk->arena),
                        VERBS[type->kind]);
}

const char *c_signature(const struct c_sdk *sdk, const struct type *type) {
    const char *name = c_type(sdk, type);
    const char *function = c_function(sdk, type);
    if (type->kind == FRAY_ENUM) {
        return arena_format(sdk->arena, "const char *%s(%s value)", function, name);
    }
    return arena_format(sdk->arena, "%s %s(%s)", name, function,
                        type->kind == FRAY_LIST ? "size_t count" : "void");
}

bool c_is_pointer(const struct member *field) {
    return field->optional && field->type->kind != FRAY_STRING;
}

// What gives out the names of types, in order.
struct registry {
    struct c_sdk *sdk;
    struct naming_scope scope;
    struct glossary_entry **end;
};

static void enter(struct registry *registry, const struct type *type, const char *name) {
    struct arena *arena = registry->sdk->arena;
    struct glossary_entry *entry = ARENA_ARRAY(arena, struct glossary_entry, 1);
    entry->type = type;
    entry->name = avoid(naming_claim(&registry->scope, name, arena), TAKEN_TYPES, arena);
    *registry->end = entry;
    registry->end = &entry->next;
}

// Enters a list after the lists that it holds, and returns a type's name within a list's.
static const char *enter_lists(struct registry *registry, const struct type *type) {
    struct arena *arena = registry->sdk->arena;
    if (type->kind != FRAY_LIST) {
        return naming_pascal(type->name, arena);
    }
    const char *name = arena_format(arena, "%sList", enter_lists(registry, type->element));
    if (!glossary_find(registry->sdk->glossary, type)) {
        enter(registry, type, name);
    }
    return name;
}

// The author's own PointList has the first claim to that name.
static void name_types(struct c_sdk *sdk) {
    struct registry registry = {.sdk = sdk, .end = &sdk->glossary};
    const struct glossary_entry *shared =
        glossary_build(sdk->game->schema, (const char *const[]){NULL}, sdk->arena);
    for (const struct glossary_entry *entry = shared; entry; entry = entry->next) {
        if (entry->type->kind != FRAY_LIST) {
            enter(&registry, entry->type, entry->name);
        }
    }
    for (const struct glossary_entry *entry = shared; entry; entry = entry->next) {
        for (uint32_t i = 0; entry->type->kind == FRAY_RECORD && i < entry->type->member_count;
             i++) {
            enter_lists(&registry, entry->type->members[i].type);
        }
    }
}

static const char **name_values(const struct glossary_entry *entry, struct naming_scope *scope,
                                struct arena *arena) {
    uint32_t count = entry->type->member_count;
    const char *prefix = arena_format(arena, "%s_", naming_upper(entry->name, arena));
    const char **values = naming_enum_values(scope, entry->type, prefix, arena);
    const char **names = ARENA_ARRAY(arena, const char *, count + 1);
    for (uint32_t i = 0; i <= count; i++) {
        const char *name = i < count
                               ? values[i]
                               : naming_claim(scope, arena_format(arena, "%sCOUNT", prefix), arena);
        names[i] = avoid(name, TAKEN_CONSTANTS, arena);
    }
    return names;
}

struct c_sdk c_start(struct sdk_output *output) {
    const struct schema *schema = output->game->schema;
    struct c_sdk sdk = {.game = output->game, .arena = &output->arena};
    name_types(&sdk);
    sdk.constants = ARENA_ARRAY(sdk.arena, const char **, schema->type_count);
    struct naming_scope scope = {0};
    for (const struct glossary_entry *entry = sdk.glossary; entry; entry = entry->next) {
        if (entry->type->kind == FRAY_ENUM) {
            sdk.constants[entry->type - schema->types] = name_values(entry, &scope, sdk.arena);
        }
    }
    return sdk;
}
