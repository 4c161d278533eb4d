package gpucc.ir.lower;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.LoopHint;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.Pointers;
import gpucc.ir.analysis.ValueFacts;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns memcpy, memmove and memset into loads and stores: in a row if they are few, else in a loop.
 */
public final class BulkMemory {
  private static final int LONGEST_ROW = 64;
  private static final int BATCH = 16;

  private final Instruction call;
  private final Builder builder;
  private final int alignment;
  private final int flags;

  private BulkMemory(Instruction call, ValueFacts facts) {
    this.call = call;
    builder = Builder.before(call);
    int known = Pointers.alignment(call.operand(0), facts);
    if (!call.is(Intrinsic.MEMSET)) {
      known = Math.min(known, Pointers.alignment(call.operand(1), facts));
    }
    alignment = Math.min(16, Math.max(known, Flags.bulkAlignment(call.flags())));
    flags = call.operand(3).isConstant(0) ? Flags.NONE : Flags.VOLATILE;
  }

  public static boolean isBulk(Instruction i) {
    return i.is(Intrinsic.MEMCPY) || i.is(Intrinsic.MEMMOVE) || i.is(Intrinsic.MEMSET);
  }

  public static void run(Function function) {
    List<Instruction> calls = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction i = block.first(); i != null; i = i.next()) {
        if (isBulk(i)) calls.add(i);
      }
    }
    if (calls.isEmpty()) return;
    ValueFacts facts = new ValueFacts(function);
    for (Instruction call : calls.reversed()) {
      new BulkMemory(call, facts).lower(facts);
      call.erase();
    }
  }

  /** A byte repeated to fill a scalar. */
  public static Value repeated(Builder builder, Value fill, Type type) {
    Type bits = Type.integer(type.bits());
    BigInteger ones = BigInteger.ONE.shiftLeft(type.bits()).divide(BigInteger.valueOf(255));
    Value pattern =
        fill.isConstant(0)
            ? Constant.zero(bits)
            : builder.mul(builder.resize(fill, bits, false), Constant.of(bits, ones));
    return builder.reinterpret(pattern, type);
  }

  private void lower(ValueFacts facts) {
    Value length = call.operand(2);
    int word = Math.min(4, alignment);
    if (length instanceof Constant.Int size
        && size.value() >= 0
        && size.value() <= (long) LONGEST_ROW * word) {
      row(Constant.i64(0), size.value());
    } else if (length instanceof Constant.Int size && !call.is(Intrinsic.MEMMOVE)) {
      long rest = size.unsigned() % (4L * word);
      Value whole = Constant.of(length.type(), size.unsigned() - rest);
      loop(whole, 4 * word);
      row(whole, rest);
    } else {
      loop(length, Math.min(word, 1 << Math.min(2, facts.of(length).trailingZeros())));
    }
  }

  /**
   * Loads run ahead of stores in batches, so that both can be merged; a memmove loads all first.
   */
  private void row(Value start, long size) {
    int known = start.isConstant(0) ? alignment : MemoryAccess.alignmentAt(alignment, size);
    int base = Math.max(known, start instanceof Constant ? Math.min(4, alignment) : 1);
    Value to = builder.ptrAdd(call.operand(0), start, Flags.INBOUNDS);
    Value from =
        call.is(Intrinsic.MEMSET)
            ? call.operand(1)
            : builder.ptrAdd(call.operand(1), start, Flags.INBOUNDS);
    for (long offset = 0; offset < size; ) {
      long first = offset;
      List<Value> values = new ArrayList<>();
      while (offset < size && (values.size() < BATCH || call.is(Intrinsic.MEMMOVE))) {
        Type type =
            Type.integer(8 * (int) Math.min(Math.min(4, base), Long.highestOneBit(size - offset)));
        values.add(
            call.is(Intrinsic.MEMSET)
                ? repeated(builder, from, type)
                : builder.load(
                    type,
                    builder.offset(from, offset),
                    MemoryAccess.plain(base).at(offset),
                    flags));
        offset += type.storeSize();
      }
      for (Value value : values) {
        builder.store(builder.offset(to, first), value, MemoryAccess.plain(base).at(first), flags);
        first += value.type().storeSize();
      }
    }
  }

  /** {@code length} is a multiple of {@code step}. A memmove runs backwards where it has to. */
  private void loop(Value length, int step) {
    Block before = call.block();
    Block after = before.splitAt(call, "copied");
    Block body = before.function().addBlock("copy");
    builder.positionAtEnd(before);
    Value backward = Constant.bool(false);
    if (call.is(Intrinsic.MEMMOVE)) {
      backward =
          builder.compare(
              Predicate.UGT,
              builder.addressSpaceCast(call.operand(0), 0),
              builder.addressSpaceCast(call.operand(1), 0));
    }
    builder.branch(builder.compare(Predicate.NE, length, 0), body, after);
    builder.positionAtEnd(body);
    Instruction done = builder.phi(length.type());
    Value next =
        builder.binary(Op.ADD, done, Constant.of(length.type(), step), Flags.NUW | Flags.NSW);
    row(builder.select(backward, builder.sub(length, next), done), step);
    builder
        .branch(builder.compare(Predicate.ULT, next, length), body, after)
        .setDetail(LoopHint.NO_UNROLL);
    done.addIncoming(Constant.zero(length.type()), before);
    done.addIncoming(next, body);
    builder.positionBefore(call);
  }
}
