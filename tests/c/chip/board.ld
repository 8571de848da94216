/* The micro:bit. What the test's own files put in flash has a section to itself, so .library is all
   that Ignatius adds, with any routines of the compiler's. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
ENTRY(board_reset)

SECTIONS
{
  .vectors : { KEEP(*(.vectors)) } > FLASH
  .library : { *.a:*(.text* .rodata*) } > FLASH
  .program : { *(.text* .rodata*) } > FLASH
  .ARM.exidx : { *(.ARM.exidx*) } > FLASH
  .library_state : { *.a:*(.data* .bss*) } > RAM
  .data : { *(.data*) } > RAM
  .bss : ALIGN(8) { bss_start = .; *(.bss*) . = ALIGN(4); bss_end = .; } > RAM
  stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
ASSERT(SIZEOF(.data) == 0, "board.c does not load .data")
ASSERT(SIZEOF(.library_state) == 0, "the library must have no global state")
