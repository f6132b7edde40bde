/* Puts the code that every worker runs side by side, and leaves the rest of the layout alone.
 *
 * Linux maps a program in stretches of 64 KiB, as each is first used. Left to the linker, a
 * worker's functions lie in some fifty of them. The patterns match mangled names, and one that
 * stops matching costs only time.
 */
SECTIONS {
    .text.worker : {
        *crt1.o(.text)
        *(.text.main)
        *(.text.*joust*worker* .text.*joust2os* .text.*joust..os*)
        *(.text.*joust*boundary* .text.*joust*instance* .text.*joust_plugin_api3abi*)
        *(.text.*abi_stable7library* .text.*abi_stable7globals* .text.*libloading* .text.*3nix*)
        *(.text.*postcard* .text.*SeqAccess*next_element* .text.*joust*seat*)
        /* Compiling the filter, whose rules go through a map. */
        *(.text.*seccompiler* .text.*syscalls* .text.*btree3map*insert* .text.*btree*next*)
        /* The standard library's generic helpers, and then what it has compiled already. */
        *(.text.*raw_vec* .text.*std4sync* .text.*thread_local* .text.*core3str* .text.*core..str*)
        *libstd-*:*(.text .text.*)
        *libcore-*:*(.text .text.*)
        *liballoc-*:*(.text .text.*)
    }
} INSERT BEFORE .text;
