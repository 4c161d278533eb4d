package gpucc.isa.object;

import gpucc.isa.Processor;
import gpucc.isa.SourceLine;
import gpucc.isa.Target;
import gpucc.isa.program.Kernel;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A code object of version 4 to 6, as a loader sees it. Addresses count from the start of its
 * image.
 *
 * @param target with the wave size of the kernels
 * @param symbols the defined functions and variables, local ones included
 * @param printfFormats the entries of the {@code amdhsa.printf} metadata
 * @param fromGpucc whether its {@code .comment} section says that gpucc compiled it
 */
public record CodeObject(
    Target target,
    int version,
    List<Segment> segments,
    List<Relocation> relocations,
    List<Symbol> symbols,
    List<Entry> kernels,
    List<String> printfFormats,
    LineTable lines,
    boolean fromGpucc) {
  static final String PRODUCER = "gpucc";

  /** As a GPU sees it: generic code becomes that GPU's own, if it is a member. */
  public CodeObject on(Processor gpu) {
    if (!target.processor().members().contains(gpu)) return this;
    return new CodeObject(
        target.on(gpu),
        version,
        segments,
        relocations,
        symbols,
        kernels,
        printfFormats,
        lines,
        fromGpucc);
  }

  /** A part of the image: some bytes, then zeros up to its size. */
  public record Segment(
      long address, long size, ByteBuffer bytes, boolean writable, boolean executable) {}

  /** The eight bytes at {@code address} hold the loaded address of {@code destination}. */
  public record Relocation(long address, long destination) {}

  /** A function or a variable. */
  public record Symbol(String name, long address, long size, boolean function, boolean exported) {}

  /** A kernel. */
  public record Entry(
      String name, Kernel kernel, long descriptorAddress, long entryAddress, Preloaded preloaded) {}

  /** The words of a kernel's arguments that follow its other user SGPRs. */
  public record Preloaded(int firstWord, int words) {}

  /**
   * Reads a file that starts at index 0 of the buffer, which may go on past its end. Segments are
   * views of the buffer.
   *
   * @throws IllegalArgumentException with the reason, if it is not a valid code object
   */
  public static CodeObject read(ByteBuffer file) {
    try {
      return new CodeObjectReader(file).read();
    } catch (IndexOutOfBoundsException | BufferUnderflowException | ArithmeticException e) {
      throw new IllegalArgumentException("it is truncated or damaged", e);
    }
  }

  public long imageSize() {
    long size = 0;
    for (Segment segment : segments) size = Math.max(size, segment.address() + segment.size());
    return size;
  }

  /** Fills page-aligned native memory of {@link #imageSize} bytes, and relocates it. */
  public void load(MemorySegment image) {
    for (Segment segment : segments) {
      image
          .asSlice(segment.address(), segment.size())
          .fill((byte) 0)
          .copyFrom(MemorySegment.ofBuffer(segment.bytes()));
    }
    for (Relocation relocation : relocations) {
      image.set(
          ValueLayout.JAVA_LONG_UNALIGNED,
          relocation.address(),
          image.address() + relocation.destination());
    }
  }

  /** The source line of the instruction at an address, if there is a line table. */
  public @Nullable SourceLine lineAt(long address) {
    return lines.lineAt(address);
  }
}
