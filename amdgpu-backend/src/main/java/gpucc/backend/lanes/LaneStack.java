package gpucc.backend.lanes;

import gpucc.ir.Allocation;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.List;

/**
 * The stack for calls that a lane may yield in. The hardware's has one pointer for the whole wave,
 * but these lanes may be at different depths, so this one is an array in private memory. A frame
 * holds a function's locals, then the values that live across its call, and ends with the counter
 * and the frame that the callee returns to.
 */
final class LaneStack {
  /** What recursion gets beyond one frame of each function. */
  private static final int FOR_RECURSION = 4096;

  private static final int WORD = 4;
  private static final int LINK_BYTES = 2 * WORD;

  private final Instruction array;
  private final Instruction top;
  private final int alignment;

  /** Starts an empty stack, whose frames all have the alignment. */
  LaneStack(Builder builder, Variables variables, int alignment) {
    this.alignment = Math.max(WORD, alignment);
    array = builder.alloca(Type.I8, this.alignment);
    top = variables.create(Type.I32);
    Variables.write(builder, top, Constant.i32(0));
  }

  long frameSize(long localBytes, int savedWords) {
    return Type.alignUp(localBytes + (long) WORD * savedWords + LINK_BYTES, alignment);
  }

  /** Gives the array its size, which it returns. */
  long reserve(long deepest, boolean recursive) {
    long bytes = deepest + (recursive ? FOR_RECURSION : 0);
    array.setDetail(new Allocation(Type.array(Type.I8, bytes), alignment));
    return bytes;
  }

  /** An address in the running function's frame. */
  Value address(Builder builder, long offset) {
    Value bytes = builder.add(Variables.read(builder, top), Constant.i32(offset));
    return builder.ptrAdd(array, bytes, Flags.INBOUNDS);
  }

  /** Saves values at the end of a frame, and starts the callee's. */
  void push(Builder builder, long frameSize, List<Instruction> live, Value returnTo) {
    Value frame = Variables.read(builder, top);
    List<Value> words = Words.of(builder, live);
    words.add(returnTo);
    words.add(frame);
    long offset = frameSize - (long) WORD * words.size();
    for (Value word : words) {
      builder.store(address(builder, offset), word, WORD);
      offset += WORD;
    }
    Variables.write(builder, top, builder.add(frame, Constant.i32(frameSize)));
  }

  /** Goes back to the caller's frame, and gives the counter to go on at. */
  Value pop(Builder builder) {
    Value returnTo = builder.load(Type.I32, address(builder, -LINK_BYTES), WORD);
    Variables.write(builder, top, builder.load(Type.I32, address(builder, -WORD), WORD));
    return returnTo;
  }

  /** The words that {@link #push} saved. */
  List<Value> saved(Builder builder, long frameSize, int count) {
    List<Value> words = new ArrayList<>();
    for (long n = count; n > 0; n--) {
      words.add(builder.load(Type.I32, address(builder, frameSize - LINK_BYTES - WORD * n), WORD));
    }
    return words;
  }

  /** Ends a block with a jump to {@code body}, after a trap if the frame starts beyond a limit. */
  void enter(Builder builder, long limit, Block body) {
    Block overflow = body.function().addBlock("overflow");
    builder.branch(
        builder.compare(Predicate.UGT, Variables.read(builder, top), limit), overflow, body);
    builder.positionAtEnd(overflow);
    builder.intrinsic(Intrinsic.TRAP);
    builder.branch(body);
  }
}
