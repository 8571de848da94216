/* QEMU's micro:bit with more memory, so that the larger searches run on the same core. The jobs
   are loaded into the flash that follows the program's. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 1M
  RAM : ORIGIN = 0x20000000, LENGTH = 2M
}
