package gpucc.backend.emit;

import gpucc.ir.AddressSpace;
import gpucc.ir.CompileException;
import gpucc.ir.Constant;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Module;
import gpucc.ir.Type;
import gpucc.isa.program.Variable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Lays out the initial bytes of the variables in global and constant memory. */
public final class Variables {
  private final GlobalVariable variable;
  private final ByteBuffer data;
  private final List<Variable.Pointer> pointers = new ArrayList<>();

  private Variables(GlobalVariable variable, int bytes) {
    this.variable = variable;
    data = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  public static List<Variable> of(Module module) {
    List<Variable> all = new ArrayList<>();
    long stored = 0;
    for (GlobalVariable variable : module.variables()) {
      Constant initial = variable.initializer();
      if (initial == null || variable.addressSpace() == AddressSpace.LOCAL) continue;
      long extent = extent(initial);
      boolean readOnly = variable.isReadOnly() && !variable.isExternallyInitialized();
      if (readOnly || extent > 0) stored += variable.valueType().size();
      if (stored > Variable.MAX_STORED_BYTES) {
        throw new CompileException(
            variable.location(),
            "with '"
                + variable.name()
                + "', initialised device variables take "
                + stored
                + " bytes, but the limit is "
                + Variable.MAX_STORED_BYTES);
      }
      Variables layout = new Variables(variable, (int) extent);
      layout.write(initial, 0);
      all.add(
          new Variable(
              variable.name(),
              variable.valueType().size(),
              Math.max(4, variable.alignment()), // Programs cast byte arrays to words.
              layout.data,
              layout.pointers,
              readOnly,
              !variable.linkage().isLocal()));
    }
    return all;
  }

  /** The bytes up to the last that may be other than zero. */
  private static long extent(Constant constant) {
    if (constant instanceof Constant.Undef || constant instanceof Constant.Zero) return 0;
    if (!(constant instanceof Constant.Aggregate aggregate)) {
      return constant.isZero() ? 0 : constant.type().storeSize();
    }
    for (int i = aggregate.members().size() - 1; i >= 0; i--) {
      long inner = extent(aggregate.member(i));
      if (inner > 0) return constant.type().memberOffset(i) + inner;
    }
    return 0;
  }

  private void write(Constant constant, long offset) {
    if (offset >= data.limit()) return;
    Type type = constant.type();
    switch (constant) {
      case Constant.Zero _, Constant.Undef _ -> {}
      case Constant.Int integer -> writeBits(integer.unsigned(), offset, type.storeSize());
      case Constant.Fp number -> writeBits(number.bits(), offset, type.storeSize());
      case Constant.WideInt integer -> {
        for (int at = 0; at < type.storeSize(); at++) {
          writeBits(integer.unsigned().shiftRight(8 * at).longValue(), offset + at, 1);
        }
      }
      case Constant.Bytes bytes ->
          data.put(
              (int) offset,
              bytes.toArray(),
              0,
              (int) Math.min(type.storeSize(), data.limit() - offset));
      case Constant.Aggregate aggregate -> {
        for (int i = 0; i < aggregate.members().size(); i++) {
          write(aggregate.member(i), offset + type.memberOffset(i));
        }
      }
      case Global global -> point(global, 0, type, offset);
      case Constant.Address address -> {
        Global base = address.base();
        if (base == null) writeBits(address.offset(), offset, type.storeSize());
        else point(base, address.offset(), type, offset);
      }
    }
  }

  private void writeBits(long bits, long offset, long bytes) {
    for (int i = 0; i < bytes && offset + i < data.limit(); i++) {
      data.put((int) offset + i, (byte) (bits >>> (8 * i)));
    }
  }

  private void point(Global base, long addend, Type type, long offset) {
    if (type.bits() != 64 || base.type().bits() != 64) {
      throw new CompileException(
          variable.location(),
          "the address of '" + base.name() + "' is not a constant that can initialise a variable");
    }
    pointers.add(new Variable.Pointer(offset, base.name(), addend));
  }
}
