package gpucc.backend.lanes;

import gpucc.backend.mir.Convention;
import gpucc.ir.AddressSpace;
import gpucc.ir.Allocation;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.Variables;
import java.util.ArrayList;
import java.util.List;

/**
 * The stack for calls that a lane may yield in. The hardware's has one pointer for the whole wave,
 * but these lanes may be at different depths. It grows downwards, in an array or, for recursion,
 * from the far end of the thread's stack, whose size the program can set. A frame holds a
 * function's locals, then the values that live across its call, and ends with the counter and the
 * frame that the callee returns to.
 */
final class LaneStack {
  private static final int WORD = 4;
  private static final int LINK_BYTES = 2 * WORD;

  /** The array, or else the lowest address that the kernel and its other calls leave free. */
  private final Instruction floor;

  private final Instruction start;

  /** How far below the start the running function's frame begins. */
  private final Instruction top;

  private final int alignment;

  /** Starts an empty stack, whose frames all have the alignment. */
  LaneStack(Builder builder, Variables variables, int alignment, boolean recursive) {
    this.alignment = Math.max(WORD, alignment);
    if (recursive) {
      floor = (Instruction) builder.intrinsic(Intrinsic.GPUCC_FREE_STACK, Constant.i32(0));
      Value packet = builder.intrinsic(Intrinsic.AMDGCN_DISPATCH_PTR);
      Value size =
          builder.load(
              Type.I32,
              builder.offset(packet, Convention.STACK_SIZE_IN_PACKET),
              MemoryAccess.plain(WORD),
              Flags.INVARIANT | Flags.NO_CLOBBER);
      start =
          (Instruction)
              builder.cast(
                  Op.INTTOPTR,
                  builder.binary(Op.AND, size, -this.alignment),
                  Type.pointer(AddressSpace.PRIVATE));
    } else {
      floor = builder.alloca(Type.I8, this.alignment);
      start =
          builder.insert(
              new Instruction(Op.PTRADD, floor.type(), Flags.NONE, null, floor, Constant.i32(0)));
    }
    top = variables.create(Type.I32);
    Variables.write(builder, top, Constant.i32(0));
  }

  long frameSize(long localBytes, int savedWords) {
    return Type.alignUp(localBytes + (long) WORD * savedWords + LINK_BYTES, alignment);
  }

  /** Makes room for one frame of each function. */
  void reserve(long bytes) {
    if (floor.is(Op.ALLOCA)) {
      floor.setDetail(new Allocation(Type.array(Type.I8, bytes), alignment));
      start.setOperand(1, Constant.i32(bytes));
    } else {
      floor.setOperand(0, Constant.i32(bytes));
    }
  }

  /** The address of what ends so far into the running function's frame. */
  Value address(Builder builder, long end) {
    Value bytes = builder.sub(Constant.i32(-end), Variables.read(builder, top));
    return builder.ptrAdd(start, bytes, Flags.NONE);
  }

  /** Saves values at the end of a frame, and starts the callee's. */
  void push(Builder builder, long frameSize, List<Instruction> live, Value returnTo) {
    Value frame = Variables.read(builder, top);
    List<Value> words = Words.of(builder, live);
    words.add(returnTo);
    words.add(frame);
    long offset = frameSize - (long) WORD * words.size();
    for (Value word : words) {
      offset += WORD;
      builder.store(address(builder, offset), word, WORD);
    }
    Variables.write(builder, top, builder.add(frame, Constant.i32(frameSize)));
  }

  /** Goes back to the caller's frame, and gives the counter to go on at. */
  Value pop(Builder builder) {
    Value returnTo = builder.load(Type.I32, address(builder, -WORD), WORD);
    Variables.write(builder, top, builder.load(Type.I32, address(builder, 0), WORD));
    return returnTo;
  }

  /** The words that {@link #push} saved. */
  List<Value> saved(Builder builder, long frameSize, int count) {
    List<Value> words = new ArrayList<>();
    for (long n = count - 1L; n >= 0; n--) {
      words.add(builder.load(Type.I32, address(builder, frameSize - LINK_BYTES - WORD * n), WORD));
    }
    return words;
  }

  /** Ends a block with a jump to {@code body}, after a trap if its frame does not fit. */
  void enter(Builder builder, long frameSize, Block body) {
    Block overflow = body.function().addBlock("overflow");
    Value lowest = builder.cast(Op.PTRTOINT, address(builder, frameSize), Type.I32);
    builder.branch(builder.compare(Predicate.SLT, lowest, floor), overflow, body);
    builder.positionAtEnd(overflow);
    builder.intrinsic(Intrinsic.GPUCC_STACK_OVERFLOW);
    builder.branch(body);
  }
}
