/* The nRF52833 of the BBC micro:bit v2. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 512K
  RAM : ORIGIN = 0x20000000, LENGTH = 128K
}

ASSERT(_stack_start - _stack_end >= 4096, "too little RAM is left for the stack: shrink the statics");
