/* The STM32F411RE of the Nucleo-F411RE. */
MEMORY
{
  FLASH : ORIGIN = 0x08000000, LENGTH = 512K
  RAM : ORIGIN = 0x20000000, LENGTH = 128K
}

ASSERT(_stack_start - _stack_end >= 4096, "too little RAM is left for the stack: shrink the statics");
