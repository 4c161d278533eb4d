package gpucc.ir.analysis;

import gpucc.ir.AddressSpace;
import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Constant;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Linkage;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** What can be read off a pointer's definition: its object, its alignment and its extent. */
public final class Pointers {
  private static final int CHAIN_LIMIT = 64;
  private static final int MERGE_LIMIT = 16;
  private static final int HIDDEN_ARGUMENT_BYTES = 256;
  private static final int DISPATCH_PACKET_BYTES = 64;

  /** A pointer as another one plus a constant. */
  public record Offset(Value base, long bytes) {}

  private Pointers() {}

  /** Strips constant additions. */
  public static Offset constantOffset(Value pointer) {
    return strip(pointer, false);
  }

  /** Strips constant additions and address space casts. */
  public static Offset offsetInObject(Value pointer) {
    return strip(pointer, true);
  }

  private static Offset strip(Value pointer, boolean throughCasts) {
    Value base = pointer;
    long bytes = 0;
    for (int step = 0; step < CHAIN_LIMIT && base instanceof Instruction i; step++) {
      if (i.is(Op.PTRADD) && i.operand(1) instanceof Constant.Int offset) {
        bytes += offset.value();
      } else if (!(throughCasts && i.is(Op.ADDRSPACECAST))) {
        break;
      }
      base = i.operand(0);
    }
    return new Offset(base, bytes);
  }

  /** The pointer that all arithmetic started from; phis and selects count if they agree on it. */
  public static Value object(Value pointer) {
    Value start = stripArithmetic(pointer);
    if (!start.is(Op.PHI) && !start.is(Op.SELECT)) return start;
    List<Value> merges = new ArrayList<>(List.of(start));
    Value found = null;
    for (int n = 0; n < merges.size(); n++) {
      Instruction merge = (Instruction) merges.get(n);
      for (int k = merge.is(Op.SELECT) ? 1 : 0; k < merge.operandCount(); k++) {
        Value source = stripArithmetic(merge.operand(k));
        if (source.is(Op.PHI) || source.is(Op.SELECT)) {
          if (!merges.contains(source)) merges.add(source);
          if (merges.size() > MERGE_LIMIT) return start;
        } else if (found == null) {
          found = source;
        } else if (!found.equals(source)) {
          return start;
        }
      }
    }
    return found == null ? start : found;
  }

  private static Value stripArithmetic(Value pointer) {
    Value base = pointer;
    for (int step = 0;
        step < 16 * CHAIN_LIMIT && (base.is(Op.PTRADD) || base.is(Op.ADDRSPACECAST));
        step++) {
      base = ((Instruction) base).operand(0);
    }
    return base;
  }

  /** Whether {@code bytes} at the pointer can be read without a fault, wherever it is available. */
  public static boolean isDereferenceable(Value pointer, long bytes) {
    Offset address = offsetInObject(pointer);
    return address.bytes() >= 0 && bytes <= extent(address.base()) - address.bytes();
  }

  private static long extent(Value base) {
    if (base instanceof Argument argument) return argument.attributes().dereferenceableBytes();
    if (base instanceof GlobalVariable variable) {
      return variable.linkage() == Linkage.EXTERN_WEAK ? 0 : variable.valueType().storeSize();
    }
    if (!(base instanceof Instruction i)) return 0;
    if (i.is(Op.ALLOCA)) return i.allocation().size();
    if (i.is(Op.CALL)) return i.resultAttributes().dereferenceableBytes();
    if (i.is(Intrinsic.AMDGCN_IMPLICITARG_PTR)) return HIDDEN_ARGUMENT_BYTES;
    return i.is(Intrinsic.AMDGCN_DISPATCH_PTR) ? DISPATCH_PACKET_BYTES : 0;
  }

  /** An alignment that the pointer is sure to have. */
  public static int alignment(Value pointer, ValueFacts facts) {
    Value base = pointer;
    long offsets = 1 << 12;
    for (int step = 0; step < CHAIN_LIMIT && base instanceof Instruction i; step++) {
      if (i.is(Op.PTRADD)) {
        offsets |= ~facts.of(i.operand(1)).zeros();
      } else if (!i.is(Op.ADDRSPACECAST)) {
        break;
      }
      base = i.operand(0);
    }
    return MemoryAccess.alignmentAt(Math.max(1, baseAlignment(base)), offsets);
  }

  private static int baseAlignment(Value base) {
    if (base instanceof Argument argument) {
      return (int) argument.attributes().number(Attribute.ALIGN);
    }
    if (base instanceof GlobalVariable variable) return variable.alignment();
    if (!(base instanceof Instruction i)) return 1;
    if (i.is(Op.ALLOCA)) return i.allocation().alignment();
    if (i.is(Op.CALL)) return (int) i.resultAttributes().number(Attribute.ALIGN);
    return i.is(Op.INTRINSIC)
            && i.type().addressSpace() == AddressSpace.CONSTANT
            && i.operandCount() == 0
        ? 4
        : 1;
  }
}
