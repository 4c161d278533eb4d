package gpucc.irgen.ptx;

import static gpucc.ir.Type.I32;
import static gpucc.ir.Type.I64;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Predicate;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.irgen.WorkItems;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shuffles, votes, barriers and the special registers, for warps of 32 lanes. */
final class PtxThreads extends PtxTranslator {
  static final int WARP_SIZE = 32;
  private static final int LANE_MASK = WARP_SIZE - 1;
  private static final int SHARED_GRANULE = 256;
  private static final int MAX_WARPS = 32;
  private static final int BARRIERS = 16;

  PtxThreads(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
  }

  /** False if the instruction is of another family. */
  boolean translate() {
    switch (instruction.name) {
      case "shfl" -> shuffle();
      case "vote" -> vote();
      case "activemask" -> result(ballot(Constant.bool(true), null));
      case "elect" -> elect();
      case "match" -> match();
      case "redux" -> reduce();
      case "bar", "barrier" -> barrier();
      case "nanosleep" -> builder.intrinsic(Intrinsic.AMDGCN_S_SLEEP, Constant.i32(1));
      case "trap", "brkpt" -> builder.intrinsic(Intrinsic.TRAP);
      case "mbarrier" -> new PtxMemoryBarriers(machine, instruction).translate();
      case "pmevent" -> instruction.take("mask");
      // A kernel starts only when the one before it has ended.
      case "griddepcontrol" -> instruction.takeAny("launch_dependents", "wait");
      case "amdgcn" -> intrinsic();
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Null if there is no such register. */
  static @Nullable Value specialRegister(PtxMachine machine, String name) {
    Builder builder = machine.builder;
    int axis =
        name.length() > 2 && name.charAt(name.length() - 2) == '.'
            ? name.charAt(name.length() - 1) - 'x'
            : -1;
    if (axis >= 0 && axis < 3) {
      return switch (name.substring(0, name.length() - 2)) {
        case "%tid" -> WorkItems.read(builder, "threadIdx", axis);
        case "%ntid" -> WorkItems.read(builder, "blockDim", axis);
        case "%ctaid" -> WorkItems.read(builder, "blockIdx", axis);
        case "%nctaid" -> WorkItems.read(builder, "gridDim", axis);
        default -> null;
      };
    }
    return switch (name) {
      case "%laneid" -> lane(machine);
      case "%lanemask_eq" -> builder.binary(Op.SHL, Constant.i32(1), lane(machine));
      case "%lanemask_ge" -> builder.binary(Op.SHL, Constant.i32(-1), lane(machine));
      case "%lanemask_gt" -> builder.binary(Op.SHL, Constant.i32(-2), lane(machine));
      case "%lanemask_lt" -> builder.not(builder.binary(Op.SHL, Constant.i32(-1), lane(machine)));
      case "%lanemask_le" -> builder.not(builder.binary(Op.SHL, Constant.i32(-2), lane(machine)));
      case "%warpid" -> {
        Value thread = WorkItems.read(builder, "threadIdx", 2);
        for (int inner = 1; inner >= 0; inner--) {
          thread =
              builder.add(
                  builder.mul(thread, WorkItems.read(builder, "blockDim", inner)),
                  WorkItems.read(builder, "threadIdx", inner));
        }
        yield builder.lshr(thread, 5);
      }
      case "%clock_hi" -> builder.lshr(builder.intrinsic(Intrinsic.READCYCLECOUNTER), 32);
      case "%nwarpid" -> Constant.i32(MAX_WARPS);
      case "%clock", "%clock64" -> builder.intrinsic(Intrinsic.READCYCLECOUNTER);
      // The steady counter ticks at 100 MHz.
      case "%globaltimer", "%globaltimer_lo", "%globaltimer_hi" ->
          builder.lshr(
              builder.binary(Op.MUL, builder.intrinsic(Intrinsic.READSTEADYCOUNTER), 10),
              name.endsWith("_hi") ? 32 : 0);
      case "%dynamic_smem_size" ->
          WorkItems.hidden(builder, I32, WorkItems.DYNAMIC_SHARED_SIZE_OFFSET);
      case "%total_smem_size" ->
          builder.binary(
              Op.AND,
              builder.binary(Op.ADD, WorkItems.sharedSize(builder), SHARED_GRANULE - 1),
              -SHARED_GRANULE);
      // NVIDIA's cooperative groups find memory by these. Only a whole module has it.
      case "%envreg1", "%envreg2" -> {
        Value workspace = machine.library.call("__gpucc_ptx_grid_workspace");
        yield workspace == null ? null : builder.lshr(workspace, name.endsWith("1") ? 32 : 0);
      }
      case "%reserved_smem_offset_1" -> machine.library.call("__gpucc_ptx_reserved_shared");
      // PTX leaves the values of the performance counters undefined.
      default -> name.matches("%pm[0-7](_64)?") ? Constant.i32(0) : null;
    };
  }

  static Value laneOfWave(PtxMachine machine) {
    Value low =
        machine.builder.intrinsic(Intrinsic.AMDGCN_MBCNT_LO, Constant.i32(-1), Constant.i32(0));
    return machine.wavefrontSize == 32
        ? low
        : machine.builder.intrinsic(Intrinsic.AMDGCN_MBCNT_HI, Constant.i32(-1), low);
  }

  private static Value lane(PtxMachine machine) {
    return machine.builder.binary(Op.AND, laneOfWave(machine), LANE_MASK);
  }

  private Value firstLaneOfWarp() {
    return builder.binary(Op.AND, laneOfWave(machine), ~LANE_MASK);
  }

  private void shuffle() {
    Value members = instruction.take("sync") ? source(4, PtxType.U32) : null;
    if (!instruction.type(0).type().isInt(32)) throw instruction.unsupported();
    Value lane = lane(machine);
    Value distance = builder.binary(Op.AND, source(2), LANE_MASK);
    Value segment = builder.binary(Op.AND, builder.lshr(source(3), 8), LANE_MASK);
    Value first = builder.and(lane, segment);
    Value limit =
        builder.or(
            first, builder.and(builder.binary(Op.AND, source(3), LANE_MASK), builder.not(segment)));
    String mode = instruction.takeAny("up", "down", "bfly", "idx");
    Value other =
        switch (mode) {
          case "up" -> builder.sub(lane, distance);
          case "down" -> builder.add(lane, distance);
          case "bfly" -> builder.xor(lane, distance);
          case "idx" -> builder.or(first, builder.and(distance, builder.not(segment)));
          default -> throw instruction.unsupported();
        };
    Value inRange =
        builder.compare(mode.equals("up") ? Predicate.SGE : Predicate.SLE, other, limit);
    Value address =
        builder.shl(builder.or(firstLaneOfWarp(), builder.select(inRange, other, lane)), 2);
    results(
        among(members, Intrinsic.AMDGCN_DS_BPERMUTE, I32, address, source(1, PtxType.U32)),
        inRange);
  }

  /** A cross-lane operation among the lanes of a mask, or else among the active ones. */
  private Value among(
      @Nullable Value members, Intrinsic operation, Type result, Value... operands) {
    if (members == null) return builder.intrinsic(operation, result, Flags.NONE, operands);
    Value[] masked = Arrays.copyOf(operands, operands.length + 1);
    masked[operands.length] = builder.zext(members, I64);
    return builder.intrinsic(
        Objects.requireNonNull(operation.masked()), result, Flags.NONE, masked);
  }

  private Value ballot(Value condition, @Nullable Value members) {
    Value wave =
        among(members, Intrinsic.AMDGCN_BALLOT, Type.integer(machine.wavefrontSize), condition);
    return machine.wavefrontSize == 32
        ? wave
        : builder.trunc(builder.binary(Op.LSHR, wave, builder.zext(firstLaneOfWarp(), I64)), I32);
  }

  private void vote() {
    Value members = instruction.take("sync") ? source(2, PtxType.U32) : null;
    Value condition = source(1, PtxType.PREDICATE);
    result(
        switch (instruction.takeAny("ballot", "any", "all", "uni")) {
          case "ballot" -> voters(condition, members);
          case "any" -> isSet(voters(condition, members));
          case "all" -> builder.not(isSet(voters(builder.not(condition), members)));
          case "uni" ->
              builder.not(
                  builder.and(
                      isSet(voters(builder.not(condition), members)),
                      isSet(voters(condition, members))));
          default -> throw instruction.unsupported();
        });
  }

  private Value voters(Value condition, @Nullable Value members) {
    Value lanes = ballot(condition, members);
    return members == null ? lanes : builder.and(lanes, members);
  }

  private void elect() {
    instruction.take("sync");
    Value present = voters(Constant.bool(true), source(1, PtxType.U32));
    Value leader = builder.intrinsic(Intrinsic.CTTZ, present, Constant.bool(false));
    results(leader, builder.compare(Predicate.EQ, leader, lane(machine)));
  }

  private void match() {
    instruction.take("sync");
    Value members = source(2, PtxType.U32);
    Value same = library("__gpucc_match_any", members, source(1));
    if (instruction.takeAny("any", "all").equals("any")) {
      result(same);
      return;
    }
    Value all = builder.compare(Predicate.EQ, same, voters(Constant.bool(true), members));
    results(builder.select(all, members, Constant.i32(0)), all);
  }

  /** Signed extremes are the unsigned ones of biased values. */
  private void reduce() {
    instruction.take("sync");
    String op = instruction.takeAny("add", "and", "or", "xor", "min", "max");
    Value members = source(2, PtxType.U32);
    boolean signed = instruction.type(0).isSigned() && (op.equals("min") || op.equals("max"));
    long bias = signed ? Integer.MIN_VALUE : 0;
    result(
        builder.binary(
            Op.XOR,
            library(
                "__reduce_" + op + "_sync",
                members,
                builder.binary(Op.XOR, source(1, PtxType.U32), bias)),
            bias));
  }

  private void barrier() {
    instruction.take("cta");
    instruction.take("aligned");
    int operands = instruction.operands.size();
    if (instruction.take("warp") && instruction.take("sync")) {
      library("__syncwarp", source(0, PtxType.U32));
    } else if (instruction.take("sync")) {
      if (operands == 1) syncBlock(number(0));
      else library("__gpucc_barrier_sync", number(0), source(1, PtxType.U32));
    } else if (instruction.take("arrive")) {
      library("__gpucc_barrier_arrive", number(0), source(1, PtxType.U32));
    } else if (instruction.take("red")) {
      reduceAtBarrier(operands);
    } else {
      throw instruction.unsupported();
    }
  }

  /** {@code and} asks whether no thread votes against. */
  private void reduceAtBarrier(int operands) {
    String op = instruction.takeAny("popc", "and", "or");
    Value condition = source(operands - 1, PtxType.PREDICATE);
    Value vote = builder.zext(op.equals("and") ? builder.not(condition) : condition, I32);
    Value count =
        operands == 3
            ? library("__gpucc_barrier_count_all", number(1), vote)
            : library("__gpucc_barrier_count", number(1), source(2, PtxType.U32), vote);
    result(
        switch (op) {
          case "popc" -> count;
          case "or" -> isSet(count);
          case "and" -> builder.not(isSet(count));
          default -> throw instruction.unsupported();
        });
  }

  private void syncBlock(Value number) {
    if (number.isConstant(0)) library("__syncthreads");
    else library("__gpucc_barrier_sync_all", number);
  }

  private Value number(int operand) {
    Value number = source(operand, PtxType.U32);
    if (number instanceof Constant.Int known && (known.value() < 0 || known.value() >= BARRIERS)) {
      throw new AssemblyException("a barrier's number must be from 0 to " + (BARRIERS - 1));
    }
    return number;
  }

  /** {@code amdgcn.NAME.TYPE}, which {@link GcnAssembly} writes for what PTX lacks. */
  private void intrinsic() {
    if (!machine.allowsIntrinsics) throw instruction.unsupported();
    String name = instruction.mnemonic.split("\\.", -1)[1];
    Intrinsic intrinsic = Intrinsic.byName("llvm.amdgcn." + name.replace('_', '.'));
    if (intrinsic == null || !instruction.take(name)) throw instruction.unsupported();
    int first = instruction.hasType() ? 1 : 0;
    Value[] arguments = new Value[intrinsic.signature().parameterCount()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = first == 1 ? source(i + 1) : source(i, PtxType.U32);
    }
    Value value = builder.intrinsic(intrinsic, arguments);
    if (first == 1) result(value);
  }
}
