package gpucc.backend;

import gpucc.backend.abi.CallGraph;
import gpucc.backend.abi.KernelSetup;
import gpucc.backend.allocate.Allocator;
import gpucc.backend.allocate.AssignmentVerifier;
import gpucc.backend.allocate.PhiLowering;
import gpucc.backend.assembly.AssemblyStatements;
import gpucc.backend.exec.Linearizer;
import gpucc.backend.expand.BarrierCounters;
import gpucc.backend.expand.Expansions;
import gpucc.backend.expand.LdsLowering;
import gpucc.backend.flow.CfgNormalizer;
import gpucc.backend.flow.StepSinking;
import gpucc.backend.flow.Waterfalls;
import gpucc.backend.lanes.LaneScheduling;
import gpucc.backend.matrix.MatrixLowering;
import gpucc.backend.mir.Frame;
import gpucc.backend.mir.MachineFunction;
import gpucc.backend.mir.MachinePrinter;
import gpucc.backend.mir.MachineVerifier;
import gpucc.backend.mir.RegisterBudget;
import gpucc.backend.optimize.CarrySplitting;
import gpucc.backend.optimize.DeadCode;
import gpucc.backend.optimize.FloatPacking;
import gpucc.backend.optimize.LdsPairing;
import gpucc.backend.optimize.OperandFolding;
import gpucc.backend.optimize.ScalarLoadMerging;
import gpucc.backend.optimize.ValueNumbering;
import gpucc.backend.schedule.Scheduler;
import gpucc.backend.select.Selector;
import gpucc.backend.wave.AtomicCombining;
import gpucc.backend.wave.Shuffles;
import gpucc.ir.CompileException;
import gpucc.ir.Function;
import gpucc.ir.Module;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.loop.InvariantMotion;
import gpucc.ir.pack.LanePairing;
import gpucc.ir.pass.Pass;
import gpucc.ir.pass.PassFailure;
import gpucc.ir.pass.PassRunner;
import gpucc.ir.text.IrPrinter;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import gpucc.isa.program.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Compiles an optimised, legalised module for one target; see docs/internals/backend.md. */
public final class Backend {
  /**
   * What the command line says about code generation.
   *
   * @param level 0 to 3
   * @param maxVgprs {@code -maxrregcount}, or 0
   * @param flatForGlobal false for {@code -mattr=-flat-for-global}
   * @param allowUndefined whether code may name symbols that the module lacks, as assembly can
   */
  public record Options(int level, int maxVgprs, boolean flatForGlobal, boolean allowUndefined) {
    public Options(int level) {
      this(level, 0, true, false);
    }
  }

  /** What a compilation gives. */
  public sealed interface Result {}

  /** The machine code, and what each kernel takes. */
  public record Compiled(Program program, List<ResourceUsage> usage) implements Result {}

  /** The IR or machine IR at which {@code --stop-after} ended the compilation. */
  public record Stopped(String text) implements Result {}

  private record MachinePass(String name, Consumer<Unit> body) {
    static MachinePass of(String name, Consumer<MachineFunction> body) {
      return new MachinePass(name, unit -> body.accept(unit.machine()));
    }
  }

  private Backend() {}

  /**
   * Compiles a module, which is changed on the way.
   *
   * @throws CompileException if the program cannot run on the target
   */
  public static Result compile(Module module, Target target, Options options, PassRunner runner) {
    if (!runner.run(irPasses(target, options), module)) return new Stopped(IrPrinter.print(module));
    CallGraph graph = runner.compute("call-graph", () -> new CallGraph(module, target));
    Map<Function, Unit> units =
        runner.compute("frames", () -> units(module, graph, target, options));
    ProgramBuilder builder = new ProgramBuilder(module, target, graph, List.copyOf(units.values()));
    boolean verify = runner.options().verify();
    List<Pass> passes = new ArrayList<>();
    for (MachinePass pass : machinePasses(options)) {
      passes.add(
          Pass.onFunctions(
              pass.name(),
              function -> run(pass, Objects.requireNonNull(units.get(function)), verify)));
    }
    passes.add(Pass.onFunctions("emit", builder::emitLeaf));
    if (!options.allowUndefined()) {
      passes.add(Pass.onModule("undefined-symbols", UndefinedSymbols::check));
    }
    passes.add(Pass.onModule("stack-sizes", _ -> builder.sizeStacks()));
    passes.add(Pass.onFunctions("emit", builder::emitCaller));
    if (!runner.run(passes, module, () -> print(units.values()))) {
      return new Stopped(print(units.values()));
    }
    return runner.compute("describe", builder::build);
  }

  private static Map<Function, Unit> units(
      Module module, CallGraph graph, Target target, Options options) {
    Budgets budgets = new Budgets(module, graph, target, options.maxVgprs());
    Map<Function, Unit> units = new LinkedHashMap<>();
    Consumer<Function> add =
        function -> {
          int lds = function.isKernel() ? LdsLowering.size(function) : 0;
          int waves = RegisterBudget.wavesWithLds(target, lds, function.maxWorkgroupSize());
          Frame frame =
              new Frame(
                  function.isKernel(), graph.makesCalls(function), budgets.of(function), waves);
          KernelSetup setup =
              function.isKernel() ? new KernelSetup(function, graph.needs(function), target) : null;
          Selector.Context context = new Selector.Context(graph, setup, !options.flatForGlobal());
          units.put(
              function,
              new Unit(function, new MachineFunction(function.name(), target, frame), context));
        };
    for (Function function : module.definedFunctions()) PassFailure.guard(function, add);
    return units;
  }

  private static List<Pass> irPasses(Target target, Options options) {
    List<Pass> passes = new ArrayList<>();
    passes.add(
        Pass.onFunctions("inline-assembly", function -> AssemblyStatements.run(function, target)));
    passes.add(Pass.onModule("barrier-counters", module -> BarrierCounters.run(module, target)));
    // Before the loops that retry atomics appear, and before shared variables have their places.
    passes.add(Pass.onModule("lane-scheduling", module -> LaneScheduling.run(module, target)));
    passes.add(
        Pass.onFunctions(
            "matrices", function -> MatrixLowering.run(function, target, options.level() > 0)));
    passes.add(Pass.onModule("lower-module-lds", module -> LdsLowering.run(module, target)));
    if (options.level() > 0) {
      passes.add(
          Pass.onFunctions("combine-atomics", function -> AtomicCombining.run(function, target)));
      passes.add(Pass.onFunctions("shuffles", function -> Shuffles.run(function, target)));
    }
    passes.add(Pass.onFunctions("expand", function -> expand(function, target, options)));
    if (options.level() > 0 && target.has(Opcode.V_PK_FMA_F16)) {
      passes.add(Pass.onFunctions("pair-lanes", LanePairing::run));
    }
    passes.add(Pass.onFunctions("waterfalls", function -> Waterfalls.run(function, target)));
    if (options.level() > 0) passes.add(Pass.onFunctions("sink-steps", StepSinking::run));
    passes.add(Pass.onFunctions("normalize-cfg", CfgNormalizer::run));
    return passes;
  }

  /** A division's work on its divisor alone can be shared, and hoisted out of loops. */
  private static void expand(Function function, Target target, Options options) {
    if (!Expansions.run(function, target) || options.level() == 0) return;
    if (Cfg.mayHaveCycle(function)) InvariantMotion.run(function);
    gpucc.ir.opt.ValueNumbering.run(function);
    gpucc.ir.edit.DeadCode.run(function);
  }

  private static List<MachinePass> machinePasses(Options options) {
    List<MachinePass> passes = new ArrayList<>();
    passes.add(
        new MachinePass(
            "isel", unit -> Selector.run(unit.source(), unit.machine(), unit.context())));
    passes.add(MachinePass.of("machine-dce", DeadCode::run));
    if (options.level() > 0) {
      passes.add(MachinePass.of("machine-cse", ValueNumbering::run));
      passes.add(MachinePass.of("fold-operands", OperandFolding::run));
      passes.add(MachinePass.of("merge-scalar-loads", ScalarLoadMerging::run));
      passes.add(MachinePass.of("pair-lds", LdsPairing::run));
      passes.add(MachinePass.of("pack-floats", FloatPacking::run));
      passes.add(MachinePass.of("machine-cse", ValueNumbering::run)); // For new bases and pairs.
    }
    passes.add(MachinePass.of("linearize", Linearizer::run)); // Its masks need registers too.
    passes.add(MachinePass.of("machine-dce", DeadCode::run));
    passes.add(MachinePass.of("split-carries", CarrySplitting::run));
    passes.add(MachinePass.of("lower-phis", PhiLowering::run));
    if (options.level() > 0) passes.add(MachinePass.of("schedule", Scheduler::run));
    passes.add(MachinePass.of("regalloc", Allocator::run));
    return passes;
  }

  private static void run(MachinePass pass, Unit unit, boolean verify) {
    pass.body().accept(unit);
    if (verify) MachineVerifier.verify(unit.machine());
    if (verify && pass.name().equals("regalloc")) AssignmentVerifier.verify(unit.machine());
  }

  private static String print(Collection<Unit> units) {
    StringBuilder text = new StringBuilder();
    for (Unit unit : units) {
      // A function that has been emitted has no blocks left.
      if (unit.machine().blocks().isEmpty()) continue;
      text.append(MachinePrinter.print(unit.machine())).append('\n');
    }
    return text.toString();
  }
}
