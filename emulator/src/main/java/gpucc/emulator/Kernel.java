package gpucc.emulator;

import java.util.List;

/**
 * A kernel of a loaded module.
 *
 * @param arguments the explicit arguments, in order
 * @param ldsBytes static LDS per block
 * @param scratchBytes static scratch per thread
 * @param maxBlockSize the most threads that a block may have
 */
public record Kernel(
    LoadedModule module,
    String name,
    List<Argument> arguments,
    int waveSize,
    int vgprs,
    int ldsBytes,
    int scratchBytes,
    int maxBlockSize) {
  /** Where one explicit argument lies among the kernel's argument bytes. */
  public record Argument(int offset, int size) {}

  /** How many blocks of this size fit on one compute unit. */
  public int residentBlocks(int threads, long dynamicLdsBytes) {
    return threads > maxBlockSize ? 0 : module.code(this).residentBlocks(threads, dynamicLdsBytes);
  }

  /** The address by which a dispatch packet names the kernel. */
  public long descriptorAddress() {
    return module.code(this).descriptorAddress();
  }

  /** The size of the explicit arguments, with the padding between them. */
  public int argumentBytes() {
    return arguments.isEmpty() ? 0 : arguments.getLast().offset() + arguments.getLast().size();
  }
}
