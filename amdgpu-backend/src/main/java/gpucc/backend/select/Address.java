package gpucc.backend.select;

import gpucc.backend.mir.Arg;
import gpucc.backend.mir.Inst;
import gpucc.isa.Format;
import gpucc.isa.Modifiers;
import java.util.ArrayList;
import java.util.List;

/**
 * How a memory instruction names its address.
 *
 * @param operands the sources before any data, in the format's order
 */
record Address(Format format, int offset, int flags, List<Arg> operands) {
  Address(Format format, int offset, Arg... operands) {
    this(format, offset, 0, List.of(operands));
  }

  Arg[] with(Arg... data) {
    List<Arg> all = new ArrayList<>(operands);
    all.addAll(List.of(data));
    return all.toArray(Inst.NONE);
  }

  Modifiers modifiers(int cacheFlags) {
    return Modifiers.NONE.withOffset(offset).withFlags(flags | cacheFlags);
  }
}
