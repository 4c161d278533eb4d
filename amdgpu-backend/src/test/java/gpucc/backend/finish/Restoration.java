package gpucc.backend.finish;

import gpucc.backend.finish.Code.Run;
import gpucc.isa.Family;
import gpucc.isa.Format;
import gpucc.isa.Opcode;
import gpucc.isa.Register;
import gpucc.isa.Target;
import gpucc.isa.encoding.Printer;
import gpucc.isa.program.Function;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Strips the waits or hazard nops from clang's code, lets the passes put theirs in, and sorts each
 * place where clang had one by how it is covered. A place that has no explanation is listed.
 */
final class Restoration {
  final Map<String, Integer> counts = new TreeMap<>();
  final List<String> unexplained = new ArrayList<>();
  private final Target target;

  Restoration(Target target) {
    this.target = target;
  }

  /** Removes steps, and returns them by the step that they preceded; those that end a run stay. */
  private static Map<Step, List<Step>> strip(Code code, Predicate<Step> kind) {
    Map<Step, List<Step>> removed = new IdentityHashMap<>();
    for (Run run : code.runs) {
      List<Step> kept = new ArrayList<>();
      List<Step> pending = new ArrayList<>();
      for (Step step : run.steps) {
        if (isHint(step)) continue;
        (kind.test(step) ? pending : kept).add(step);
        if (kind.test(step) || pending.isEmpty()) continue;
        removed.put(step, List.copyOf(pending));
        pending.clear();
      }
      kept.addAll(pending);
      run.steps = kept;
    }
    return removed;
  }

  private void note(String verdict, List<Step> steps, int index, List<Step> clang) {
    counts.merge(verdict, 1, Integer::sum);
    if (!verdict.endsWith("?")) return;
    StringBuilder text = new StringBuilder(verdict);
    for (int i = Math.max(0, index - 4); i < Math.min(steps.size(), index + 2); i++) {
      if (i == index) {
        clang.forEach(step -> text.append("\n> ").append(Printer.print(step.instruction, target)));
      }
      text.append("\n  ").append(Printer.print(steps.get(i).instruction, target));
    }
    unexplained.add(text.toString());
  }

  /** Sees a step with what is outstanding before it. The last visit has the state of all paths. */
  private interface Visitor {
    void visit(Run run, int index, Outstanding state);
  }

  private void replay(Code code, Visitor visitor) {
    code.solve(
        (run, state) -> {
          for (int i = 0; i < run.steps.size(); i++) {
            visitor.visit(run, i, state);
            Step step = run.steps.get(i);
            Wait wait = new Wait(target);
            if (step.isCall()) {
              List.of(Counter.LOAD, Counter.DS, Counter.KM, Counter.X)
                  .forEach(counter -> wait.require(counter, 0));
            }
            wait.absorb(step.instruction);
            state.apply(wait);
            state.issue(step);
          }
          return run.steps;
        },
        new Outstanding(target));
  }

  private boolean isWait(Step step) {
    return new Wait(target).absorb(step.instruction);
  }

  void waits(Function function) {
    Code code = new Code(function, target);
    // Clang adds these after its waits, so they hide what a wait is for.
    code.runs.forEach(
        run ->
            run.steps.removeIf(
                step ->
                    resolvesHazard(step)
                        || isHint(step)
                        || step.opcode == Opcode.S_SETREG_IMM32_B32));
    Set<Step> needingRegisters = new HashSet<>();
    replay(
        code,
        (run, index, state) -> {
          Step user =
              run.steps.subList(index, run.steps.size()).stream()
                  .filter(step -> !isWait(step))
                  .findFirst()
                  .orElse(null);
          Wait needed = new Wait(target);
          if (user != null) state.demand(user, needed, -1);
          if (!needed.isEmpty()) needingRegisters.add(user);
        });
    Map<Step, List<Step>> removed = strip(code, this::isWait);
    WaitInsertion.run(code);
    Map<Step, Runnable> verdicts = new LinkedHashMap<>();
    replay(
        code,
        (run, index, state) -> {
          Step step = run.steps.get(index);
          List<Step> clang = removed.get(step);
          if (clang == null) return;
          String verdict = judgeWait(run, index, clang, state, needingRegisters.contains(step));
          verdicts.put(step, () -> note(verdict, run.steps, index, clang));
        });
    verdicts.values().forEach(Runnable::run);
  }

  private String judgeWait(
      Run run, int index, List<Step> clang, Outstanding state, boolean forRegisters) {
    Wait wait = new Wait(target);
    for (Step step : clang) wait.absorb(step.instruction);
    Outstanding after = state.copy();
    after.apply(wait);
    if (after.registerCount() == state.registerCount()) return "wait: as strong";
    List<Step> steps = run.steps;
    for (int i = Math.max(0, index - 2); i < Math.min(steps.size(), index + 3); i++) {
      if (ordersMemory(steps.get(i))) return "wait: orders memory";
    }
    if (forRegisters) return "wait: the operands are ready, later loads are not";
    if (steps.get(index).opcode.isBranch()
        && run.successors.stream().anyMatch(Restoration::isLoopHeader)) {
      return "wait: early, before a loop";
    }
    return "wait?";
  }

  private static boolean isHint(Step step) {
    return step.opcode == Opcode.S_DELAY_ALU || step.opcode == Opcode.S_CLAUSE;
  }

  private static boolean isLoopHeader(Run run) {
    return run.lastPredecessor >= run.index;
  }

  private static boolean ordersMemory(Step step) {
    boolean control = step.opcode.sources().isEmpty() || step.instruction.modifiers().flags() != 0;
    return step.opcode.name().startsWith("S_BARRIER")
        || step.opcode.isAtomic()
        || (step.format.isVectorMemory() && control);
  }

  private static boolean resolvesHazard(Step step) {
    return step.opcode == Opcode.S_NOP
        || step.opcode == Opcode.V_NOP
        || step.opcode == Opcode.S_WAITCNT_DEPCTR;
  }

  void hazards(Function function) {
    Code code = new Code(function, target);
    Predicate<Step> kind = Restoration::resolvesHazard;
    Map<Step, List<Step>> removed = strip(code, kind);
    Finisher.resolveHazards(code);
    for (Run run : code.runs) {
      List<Step> ours = new ArrayList<>();
      for (int i = 0; i < run.steps.size(); i++) {
        Step step = run.steps.get(i);
        if (kind.test(step)) {
          ours.add(step);
          continue;
        }
        List<Step> clang = removed.getOrDefault(step, List.of());
        int lacking = strength(clang) & ~strength(ours);
        if (!clang.isEmpty()) {
          note(lacking == 0 ? "hazard: as strong" : judgeHazard(code, run, i), run.steps, i, clang);
        } else if (!ours.isEmpty()) {
          note("hazard: only gpucc", run.steps, i, clang);
        }
        ours.clear();
      }
    }
  }

  /** A set of bits: one for each wait state, or the fields that are waited for. */
  private static int strength(List<Step> steps) {
    int bits = 0;
    for (Step step : steps) {
      int immediate = step.opcode == Opcode.V_NOP ? 0 : step.instruction.immediate();
      bits =
          step.opcode != Opcode.S_WAITCNT_DEPCTR
              ? ((bits + 1) << (immediate + 1)) - 1
              : bits | (~immediate & 0xff1f);
    }
    return bits;
  }

  private String judgeHazard(Code code, Run run, int index) {
    List<Step> steps = run.steps;
    if (steps.get(index).writes(Register.EXEC)
        && run.predecessors.stream()
            .flatMap(before -> before.steps.stream())
            .anyMatch(step -> AluWait.covers(step, AluWait.MEMORY_SOURCES))) {
      return "hazard: awaited at the saving of exec";
    }
    boolean vectorReadsTtmp =
        code.runs.stream()
            .flatMap(any -> any.steps.stream())
            .anyMatch(
                step ->
                    step.format.isValu() && step.reads(Register.sgpr(Register.TTMP0.index(), 16)));
    if (target.family() == Family.GFX1200
        && vectorReadsTtmp
        && steps.get(index).reads(Register.sgpr(0, 2))) {
      return "hazard: LLVM takes ttmp for s0";
    }
    for (int i = index - 1;
        i >= 0 && target.family() == Family.GFX1100 && !steps.get(i).isTranscendental();
        i--) {
      if (AluWait.covers(steps.get(i), AluWait.VALU_VGPRS)) return "hazard: awaited earlier";
    }
    if (steps.get(index).opcode == Opcode.S_SENDMSG) return "hazard: frees VGPRs early";
    if (index > 0
        && steps.get(index - 1).format == Format.VOP3P
        && target.family().within(Family.GFX942, Family.GFX950)) {
      return "hazard: whole packed result";
    }
    for (int i = index - 1; i >= 0 && steps.get(i + 1).format.isMemory(); i--) {
      if (steps.get(i).opcode == Opcode.S_NOP) return "hazard: clause ended earlier";
    }
    return "hazard?";
  }
}
