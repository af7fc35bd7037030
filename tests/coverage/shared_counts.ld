/* Adds to the linker's own script, for shared_counts.c. */
SECTIONS {
  .counters ALIGN(CONSTANT(MAXPAGESIZE)) (NOLOAD) : {
    HIDDEN(counters_start = .);
    *(.bss.__gcov0.*)
    . = ALIGN(CONSTANT(MAXPAGESIZE));
    HIDDEN(counters_end = .);
  }
} INSERT BEFORE .bss;
