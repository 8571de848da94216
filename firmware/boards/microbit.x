/* The nRF51822 of the BBC micro:bit v1. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}

ASSERT(_stack_start - _stack_end >= 2048,
  "too little RAM is left for the stack: build with DEFMT_RTT_BUFFER_SIZE=256, or shrink the statics");
