package gpucc.emulator.run;

import gpucc.emulator.decode.Located;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.SourceLine;
import gpucc.isa.Target;
import gpucc.isa.encoding.Decoder;
import gpucc.isa.object.CodeObject;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The code of a loaded code object: its instructions, and the names and lines of addresses. */
public final class Image {
  /** A decoder takes a while to index the table, and programs load many code objects. */
  private static final ConcurrentHashMap<String, Decoder> DECODERS = new ConcurrentHashMap<>();

  private final CodeObject object;
  private final long base;

  /** An image whose address 0 lies at {@code base}. */
  public Image(CodeObject object, long base) {
    this.object = object;
    this.base = base;
  }

  public CodeObject object() {
    return object;
  }

  public long base() {
    return base;
  }

  Located decode(long address, Target target) {
    String key = target.processor().name().concat(Integer.toString(target.waveSize()));
    Decoder decoder = DECODERS.get(key);
    if (decoder == null) {
      decoder = new Decoder(target);
      DECODERS.put(key, decoder);
    }
    CodeObject.Segment code = codeAt(address);
    if (code == null) throw WaveFault.illegal("execution ran past the end of the code");
    try {
      Decoder.Decoded found = decoder.decode(code.bytes(), (int) (address - base - code.address()));
      return new Located(address, found.size(), found.instruction(), target);
    } catch (Decoder.UnknownInstructionException e) {
      throw WaveFault.illegal(e.getMessage() + ", which the emulator cannot execute");
    }
  }

  boolean hasCodeAt(long address) {
    return codeAt(address) != null;
  }

  private CodeObject.@Nullable Segment codeAt(long address) {
    for (CodeObject.Segment segment : object.segments()) {
      long offset = address - base - segment.address();
      boolean inside = offset >= 0 && offset < segment.bytes().limit();
      if (segment.executable() && inside && offset % 4 == 0) return segment;
    }
    return null;
  }

  /** Such as {@code saxpy+0x1c}, and the source line if the code object has a line table. */
  String describe(long address) {
    long offset = address - base;
    CodeObject.Symbol holder = null;
    for (CodeObject.Symbol symbol : object.symbols()) {
      boolean before = symbol.function() && symbol.address() <= offset;
      if (before && (holder == null || symbol.address() > holder.address())) holder = symbol;
    }
    String place =
        holder == null
            ? "0x" + Long.toHexString(offset)
            : holder.name() + "+0x" + Long.toHexString(offset - holder.address());
    SourceLine line = object.lineAt(offset);
    return line == null || line.line() == 0
        ? place
        : line.file() + ":" + line.line() + ":" + line.column() + " (" + place + ")";
  }
}
