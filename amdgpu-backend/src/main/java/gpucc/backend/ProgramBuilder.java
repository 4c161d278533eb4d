package gpucc.backend;

import gpucc.backend.abi.CallGraph;
import gpucc.backend.abi.KernelSetup;
import gpucc.backend.emit.FrameLayout;
import gpucc.backend.emit.Lowering;
import gpucc.backend.emit.RegisterUse;
import gpucc.backend.emit.Variables;
import gpucc.backend.expand.LdsLowering;
import gpucc.backend.finish.Finisher;
import gpucc.backend.lanes.LaneScheduling;
import gpucc.backend.mir.Bank;
import gpucc.backend.mir.Frame;
import gpucc.backend.mir.RegisterBudget;
import gpucc.ir.CompileException;
import gpucc.ir.Function;
import gpucc.ir.Global;
import gpucc.ir.Metadata;
import gpucc.ir.Module;
import gpucc.ir.pass.PassFailure;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import gpucc.isa.program.Block;
import gpucc.isa.program.Kernel;
import gpucc.isa.program.KernelDescriptor;
import gpucc.isa.program.Program;
import gpucc.isa.program.TrapReport;
import gpucc.isa.program.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Lowers the allocated functions, sizes the stacks along the call graph and describes the kernels.
 */
final class ProgramBuilder {
  /** The stack that recursion gets unless the program asks the runtime for more. */
  private static final int RECURSION_BYTES = 4096;

  private static final int KEEP_DENORMALS = 3;

  private final Module module;
  private final Target target;
  private final CallGraph graph;
  private final List<Unit> units;
  private final List<String> printfFormats = new ArrayList<>();
  private final Map<Function, Built> built = new HashMap<>();
  private final List<ResourceUsage> usage = new ArrayList<>();

  private static final class Built {
    final Unit unit;
    final Frame frame;
    @Nullable FrameLayout layout;
    int stackBytes = -1;
    boolean canTrap;
    List<Block> code = List.of();
    RegisterUse registers = new RegisterUse(0, 0, 0);

    Built(Unit unit) {
      this.unit = unit;
      frame = unit.machine().frame();
    }

    FrameLayout layout() {
      return Objects.requireNonNull(layout);
    }
  }

  ProgramBuilder(Module module, Target target, CallGraph graph, List<Unit> units) {
    this.module = module;
    this.target = target;
    this.graph = graph;
    this.units = units;
    for (Unit unit : units) built.put(unit.source(), new Built(unit));
    for (Metadata.Node format : module.metadata().getOrDefault("llvm.printf.fmts", List.of())) {
      printfFormats.add(format.text(0));
    }
  }

  /** A function without calls is finished at once, so that its machine IR need not be kept. */
  void emitLeaf(Function function) {
    Built it = of(function);
    it.layout = new FrameLayout(it.unit.machine());
    if (!it.frame.makesCalls()) lower(it.unit);
  }

  /** The sizes are remembered, so they are all worked out before any thread asks. */
  void sizeStacks() {
    for (Unit unit : units) stackBytes(unit.source());
  }

  void emitCaller(Function function) {
    if (of(function).frame.makesCalls()) lower(of(function).unit);
  }

  Backend.Compiled build() {
    List<gpucc.isa.program.Function> functions = new ArrayList<>();
    for (Unit unit : units) PassFailure.guard(unit.source(), _ -> functions.add(finished(unit)));
    return new Backend.Compiled(new Program(target, functions, variables(), printfFormats), usage);
  }

  private List<Variable> variables() {
    List<Variable> variables = Variables.of(module);
    boolean canTrap = false;
    for (Built function : built.values()) canTrap |= function.canTrap;
    if (!canTrap) return variables;
    Global taken = module.global(TrapReport.SYMBOL);
    if (taken != null) {
      throw new CompileException(taken.location(), "the name '" + taken.name() + "' is reserved");
    }
    variables.add(TrapReport.variable());
    return variables;
  }

  private gpucc.isa.program.Function finished(Unit unit) {
    Function source = unit.source();
    Kernel kernel = source.isKernel() ? describe(unit) : null;
    boolean exported = source.isKernel() || !source.linkage().isDiscardable();
    return new gpucc.isa.program.Function(source.name(), of(source).code, kernel, exported);
  }

  private Built of(Function function) {
    return Objects.requireNonNull(built.get(function));
  }

  private void lower(Unit unit) {
    Function source = unit.source();
    Built it = of(source);
    Lowering lowering = new Lowering(unit.machine(), it.layout());
    it.code =
        source.isKernel()
            ? lowering.kernel(unit.setup(), scratchBytes(source) > 0, stackBytes(source))
            : lowering.callable(graph.isRecursive(source) ? stackBytes(source) : 0);
    it.canTrap = lowering.canTrap();
    Kernel provisional = source.isKernel() ? kernel(unit, it.registers) : null;
    Finisher.run(new gpucc.isa.program.Function(source.name(), it.code, provisional), target);
    it.registers = RegisterUse.of(it.code, target);
    unit.machine().discardBody();
  }

  /** The stack that a function needs, up to the recursive functions, which check for themselves. */
  private int stackBytes(Function function) {
    Built it = of(function);
    if (it.stackBytes < 0) {
      int deepest = it.frame.outgoingBytes();
      for (Function callee : graph.callees(function)) {
        if (isBounded(callee)) deepest = Math.max(deepest, stackBytes(callee));
      }
      it.stackBytes = (int) Math.min((long) it.layout().size() + deepest, Integer.MAX_VALUE / 4);
    }
    return it.stackBytes;
  }

  private boolean isBounded(Function function) {
    return !function.isDeclaration() && !graph.isRecursive(function);
  }

  private int scratchBytes(Function kernel) {
    int frames = of(kernel).frame.freeBytes();
    int allowance = frames == 0 ? 0 : RECURSION_BYTES + frames;
    for (Function callee : graph.reached(kernel)) {
      if (isBounded(callee)) continue;
      allowance =
          Math.max(allowance, RECURSION_BYTES + (callee.isDeclaration() ? 0 : stackBytes(callee)));
    }
    return stackBytes(kernel) + allowance;
  }

  private Kernel describe(Unit unit) {
    Function source = unit.source();
    Built it = of(source);
    KernelSetup setup = unit.setup();
    int initialSgprs = setup.register(KernelDescriptor.Input.PRIVATE_SEGMENT) + 1;
    RegisterUse registers = it.registers.max(new RegisterUse(setup.workitemIds(), 0, initialSgprs));
    for (Function callee : graph.reached(source)) {
      RegisterBudget budget = it.frame.budget();
      registers =
          registers.max(
              callee.isDeclaration()
                  ? new RegisterUse(budget.vgprs(), 0, budget.sgprs())
                  : of(callee).registers);
    }
    Kernel kernel = kernel(unit, registers);
    KernelDescriptor descriptor = kernel.descriptor();
    if (descriptor.scratchBytes() > largestScratch()) {
      throw new CompileException(
          source.location(),
          "kernel '"
              + source.name()
              + "' needs "
              + descriptor.scratchBytes()
              + " bytes of scratch memory for each thread, but "
              + target.processor()
              + " has "
              + largestScratch());
    }

    usage.add(
        new ResourceUsage(
            source.name(),
            registers.vgprs(),
            registers.agprs(),
            registers.sgprs(),
            descriptor.ldsBytes(),
            descriptor.scratchBytes(),
            descriptor.dynamicStack(),
            it.frame.slots(Bank.VECTOR_SLOT),
            it.frame.slots(Bank.SCALAR_SLOT),
            occupancy(descriptor, source.maxWorkgroupSize()),
            LaneScheduling.cause(source)));
    return kernel;
  }

  private Kernel kernel(Unit unit, RegisterUse registers) {
    Function source = unit.source();
    KernelSetup setup = unit.setup();
    int scratch = scratchBytes(source);

    KernelDescriptor descriptor =
        new KernelDescriptor(
            LdsLowering.size(source),
            scratch,
            setup.arguments().size(),
            registers.vgprs(),
            registers.agprs(),
            registers.sgprs(),
            setup.inputs(scratch > 0),
            setup.workitemIds(),
            setup.userSgprs(),
            target.waveSize(),
            KEEP_DENORMALS,
            KEEP_DENORMALS,
            scratch > stackBytes(source),
            target.atLeast(Generation.GFX10),
            LdsLowering.namedBarriers(source));
    return new Kernel(
        descriptor,
        setup.arguments().describe(target, !printfFormats.isEmpty()),
        setup.arguments().alignment(),
        source.maxWorkgroupSize(),
        properties(source));
  }

  private Map<String, Object> properties(Function kernel) {
    Map<String, Object> properties = new TreeMap<>();
    properties.put(".vgpr_spill_count", of(kernel).frame.slots(Bank.VECTOR_SLOT));
    properties.put(".sgpr_spill_count", of(kernel).frame.slots(Bank.SCALAR_SLOT));
    if ("true".equals(kernel.attributes().string("uniform-work-group-size"))) {
      properties.put(".uniform_work_group_size", 1);
    }
    putNumbers(
        properties,
        ".reqd_workgroup_size",
        kernel.metadata().get(Function.REQUIRED_WORK_GROUP_SIZE));
    putNumbers(properties, ".workgroup_size_hint", kernel.metadata().get("work_group_size_hint"));
    List<Metadata.Node> versions = module.metadata().getOrDefault("opencl.ocl.version", List.of());
    if (!versions.isEmpty()) {
      properties.put(".language", "OpenCL C");
      putNumbers(properties, ".language_version", versions.getFirst());
    }
    return properties;
  }

  private static void putNumbers(
      Map<String, Object> properties, String key, Metadata.@Nullable Node node) {
    if (node == null) return;
    List<Integer> numbers = new ArrayList<>();
    for (int i = 0; i < node.items().size(); i++) numbers.add((int) node.number(i));
    properties.put(key, numbers);
  }

  /** What the size field of {@code COMPUTE_TMPRING_SIZE} can hold. */
  private int largestScratch() {
    int waveBytes =
        switch (target.generation()) {
          case GFX12 -> ((1 << 18) - 1) * 256;
          case GFX11 -> ((1 << 15) - 1) * 256;
          default -> ((1 << 13) - 1) * 1024;
        };
    return waveBytes / target.waveSize();
  }

  private int occupancy(KernelDescriptor kernel, int groupSize) {
    int vgprs = kernel.agprs() == 0 ? kernel.vgprs() : ((kernel.vgprs() + 3) & -4) + kernel.agprs();
    int waves =
        Math.min(
            RegisterBudget.wavesWithVgprs(target, vgprs),
            RegisterBudget.wavesWithSgprs(target, kernel.sgprs()));
    return Math.min(waves, RegisterBudget.wavesWithLds(target, kernel.ldsBytes(), groupSize));
  }
}
