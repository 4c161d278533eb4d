package gpucc.emulator.scalar;

import gpucc.emulator.wave.Barriers;
import gpucc.emulator.wave.Step;
import gpucc.emulator.wave.Wave;
import gpucc.emulator.wave.WaveFault;
import gpucc.isa.Instruction;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import org.jspecify.annotations.Nullable;

/** Makes the steps of branches, barriers, clocks and the instructions that set the wave's mode. */
public final class ControlSteps {
  private static final int GET_DOORBELL_MESSAGE = 0x80;
  private static final int GET_REALTIME_MESSAGE = 0x83;
  private static final long NANOSECONDS_PER_REALTIME_TICK = 10;

  private ControlSteps() {}

  /** Whether the wave may stop, or go on elsewhere, after this instruction. */
  public static boolean endsBlock(Opcode opcode) {
    return opcode.isBranch()
        || switch (opcode.name()) {
          case "S_ENDPGM", "S_SETPC_B64", "S_SWAPPC_B64", "S_CALL_B64", "S_TRAP", "S_SETHALT" ->
              true;
          case "S_BARRIER", "S_BARRIER_WAIT", "S_SLEEP", "S_CODE_END" -> true;
          default -> false;
        };
  }

  /**
   * The step of an instruction, or null if it is none of these.
   *
   * @param next the address of the instruction after it
   */
  public static @Nullable Step of(Instruction instruction, long next, Target target) {
    String name = instruction.opcode().name();
    if (name.startsWith("S_WAIT")) return Step.NOTHING;
    if (name.contains("BARRIER")) return barrier(instruction, name);
    if (instruction.opcode().isBranch()) return branch(name, target(instruction, next));
    return switch (name) {
      case "S_NOP", "S_SETPRIO", "S_INST_PREFETCH", "S_CLAUSE", "S_DELAY_ALU" -> Step.NOTHING;
      case "S_ICACHE_INV", "S_DCACHE_INV", "S_GL1_INV" -> Step.NOTHING;
      case "S_ENDPGM" -> ControlSteps::end;
      case "S_SLEEP" -> wave -> wave.status = Wave.Status.SLEEPING;
      case "S_TRAP" -> TrapSteps.trap(instruction, target);
      case "S_SETHALT" -> TrapSteps.halt(instruction);
      case "S_SENDMSG" -> TrapSteps.message(instruction);
      case "S_CODE_END" -> throw WaveFault.illegal("execution ran past the end of the code");
      case "S_GETPC_B64" -> {
        int result = resultOf(instruction);
        yield wave -> wave.setPair(result, next);
      }
      case "S_SETPC_B64" -> jump(ScalarSource.of(instruction.source(0)), Wave.DISCARD, next);
      case "S_SWAPPC_B64" ->
          jump(ScalarSource.of(instruction.source(0)), resultOf(instruction), next);
      case "S_CALL_B64" ->
          jump(ScalarSource.constant(target(instruction, next)), resultOf(instruction), next);
      case "S_MEMTIME", "S_GET_SHADER_CYCLES_U64" -> clock(instruction, 1);
      case "S_MEMREALTIME" -> clock(instruction, NANOSECONDS_PER_REALTIME_TICK);
      case "S_SENDMSG_RTN_B32", "S_SENDMSG_RTN_B64" -> answer(instruction);
      default -> HardwareRegisters.step(instruction, name);
    };
  }

  private static int resultOf(Instruction instruction) {
    return ScalarSource.slotOfResult(instruction.result(0));
  }

  private static long target(Instruction instruction, long next) {
    return next + 4L * (short) instruction.immediate();
  }

  private static @Nullable Step branch(String name, long target) {
    return switch (name) {
      case "S_BRANCH" -> wave -> wave.pc = target;
      case "S_CBRANCH_SCC0" -> wave -> wave.pc = wave.scc ? wave.pc : target;
      case "S_CBRANCH_SCC1" -> wave -> wave.pc = wave.scc ? target : wave.pc;
      case "S_CBRANCH_VCCZ" -> onMask(Wave.VCC, true, target);
      case "S_CBRANCH_VCCNZ" -> onMask(Wave.VCC, false, target);
      case "S_CBRANCH_EXECZ" -> onMask(Wave.EXEC, true, target);
      case "S_CBRANCH_EXECNZ" -> onMask(Wave.EXEC, false, target);
      default -> null;
    };
  }

  private static Step onMask(int register, boolean whenEmpty, long target) {
    return wave -> {
      if ((wave.mask(register) == 0) == whenEmpty) wave.pc = target;
    };
  }

  private static Step jump(ScalarSource target, int link, long next) {
    return wave -> {
      wave.pc = target.read(wave);
      wave.setPair(link, next);
    };
  }

  private static void end(Wave wave) {
    wave.status = Wave.Status.ENDED;
    wave.group.barriers.waveEnded();
  }

  private static Step answer(Instruction request) {
    if (request.immediate() == GET_DOORBELL_MESSAGE) {
      int result = resultOf(request);
      return wave -> wave.sgprs[result] = TrapSteps.DOORBELL;
    }
    boolean time = request.immediate() == GET_REALTIME_MESSAGE;
    return clock(request, time ? NANOSECONDS_PER_REALTIME_TICK : Long.MAX_VALUE);
  }

  private static Step clock(Instruction instruction, long nanosecondsPerTick) {
    int result = resultOf(instruction);
    boolean wide = instruction.opcode().results().getFirst().bits() == 64;
    return wave -> {
      long ticks = System.nanoTime() / nanosecondsPerTick;
      wave.hadEffect = true;
      if (wide) wave.setPair(result, ticks);
      else wave.sgprs[result] = (int) ticks;
    };
  }

  private static @Nullable Step barrier(Instruction instruction, String name) {
    if (name.equals("S_BARRIER")) {
      return wave -> {
        wave.group.barriers.signal(Barriers.WORK_GROUP, 0);
        wave.group.barriers.await(wave, Barriers.WORK_GROUP);
      };
    }
    if (name.equals("S_BARRIER_LEAVE")) return wave -> wave.scc = wave.group.barriers.leave(wave);
    BarrierOperand operand = new BarrierOperand(ScalarSource.of(instruction.source(0)));
    return switch (name) {
      case "S_BARRIER_WAIT" -> wave -> wave.group.barriers.await(wave, operand.id(wave));
      case "S_BARRIER_SIGNAL" ->
          wave -> wave.group.barriers.signal(operand.id(wave), operand.members(wave));
      case "S_BARRIER_SIGNAL_ISFIRST" ->
          wave -> wave.scc = wave.group.barriers.signal(operand.id(wave), operand.members(wave));
      case "S_BARRIER_INIT" ->
          wave -> wave.group.barriers.initialise(operand.id(wave), operand.members(wave));
      case "S_BARRIER_JOIN" -> wave -> wave.group.barriers.join(wave, operand.id(wave));
      case "S_GET_BARRIER_STATE" -> {
        int result = resultOf(instruction);
        yield wave -> wave.sgprs[result] = wave.group.barriers.state(operand.id(wave));
      }
      case "S_WAKEUP_BARRIER" -> Step.NOTHING; // A sleep here is only a yield.
      default -> null;
    };
  }

  /** A constant id, or m0 with an id and a member count. */
  private record BarrierOperand(ScalarSource source) {
    int id(Wave wave) {
      return source.isConstant() ? (short) source.constantValue() : (int) source.read(wave) & 31;
    }

    int members(Wave wave) {
      return source.isConstant() ? 0 : (int) (source.read(wave) >> 16) & 0x7f;
    }
  }
}
