package gpucc.driver.device;

import gpucc.backend.Backend;
import gpucc.backend.ResourceUsage;
import gpucc.driver.job.Compiled;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Failure;
import gpucc.driver.job.Options;
import gpucc.driver.job.Options.Stage;
import gpucc.driver.job.Parallel;
import gpucc.driver.job.Session;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.diagnostics.NearestName;
import gpucc.frontend.source.Position;
import gpucc.ir.AddressSpace;
import gpucc.ir.Global;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Location;
import gpucc.ir.Module;
import gpucc.ir.opt.Optimizer;
import gpucc.ir.pass.PassRunner;
import gpucc.ir.text.IrPrinter;
import gpucc.irgen.ptx.PtxModule;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import gpucc.isa.object.AssemblyWriter;
import gpucc.isa.object.CodeObjectWriter;
import gpucc.isa.object.OffloadBundle;
import gpucc.isa.program.Program;
import gpucc.sema.abi.Demangler;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes device modules through the optimiser and the backend, to the form that was asked for. */
public record DeviceBackEnd(
    Options options, Tuning tuning, Session session, Diagnostics diagnostics) {
  /** The settings that a device link takes from its objects, and not from the command line. */
  public record Tuning(int level, int maxRegisters, boolean relocatable) {}

  public DeviceBackEnd(Options options, Session session, Diagnostics diagnostics) {
    this(
        options,
        new Tuning(options.device.level, options.device.maxRegisters, options.device.relocatable),
        session,
        diagnostics);
  }

  /** The result of a job that has no host side. */
  public byte[] alone(List<DeviceModule> modules) {
    if (options.stage != Stage.ASSEMBLY) {
      return modules.size() == 1 && !options.alwaysBundles
          ? codeObject(modules.getFirst())
          : bundle(modules);
    }
    if (modules.size() > 1) throw new Failure(DriverMessage.ONE_TARGET, modules.size());
    return Compiled.bytesOf(text(modules.getFirst()));
  }

  /** The fat binary, with the targets compiled side by side. */
  public byte[] bundle(List<DeviceModule> modules) {
    return OffloadBundle.write(
        Parallel.map(modules, code -> OffloadBundle.Entry.of(code.target(), codeObject(code))));
  }

  private byte[] codeObject(DeviceModule code) {
    PassRunner runner = runner();
    optimize(code, runner);
    requireDefinitions(code.module());
    Backend.Result result = compile(code, runner);
    if (!(result instanceof Backend.Compiled compiled)) {
      throw new Failure(DriverMessage.NEEDS_ASSEMBLY, "--stop-after");
    }
    return session.timed(
        "encode for " + code.target(), () -> CodeObjectWriter.write(program(compiled)));
  }

  private String text(DeviceModule code) {
    PassRunner runner = runner();
    String stopAfter = options.device.stopAfter;
    if (!optimize(code, runner) || (options.emitLlvm && stopAfter == null)) {
      return IrPrinter.print(code.module());
    }
    return switch (compile(code, runner)) {
      case Backend.Stopped(String text) -> text;
      case Backend.Compiled compiled when stopAfter == null ->
          AssemblyWriter.write(program(compiled));
      case Backend.Compiled _ ->
          throw new Failure(
              DriverMessage.UNKNOWN_PASS,
              stopAfter,
              NearestName.hint(stopAfter, runner.nanoseconds().keySet()));
    };
  }

  private Program program(Backend.Compiled compiled) {
    return options.device.lineTables ? compiled.program() : compiled.program().withoutLines();
  }

  private PassRunner runner() {
    Options.Device device = options.device;
    return new PassRunner(
        new PassRunner.Options(
            device.verify,
            device.printAfter,
            device.stopAfter,
            text -> session.listener().report(Compiled.bytesOf(text))));
  }

  private boolean optimize(DeviceModule code, PassRunner runner) {
    PtxModule.publish(code.module());
    ConstantRanges.define(code.module());
    Optimizer.Options settings =
        new Optimizer.Options(
            tuning.level, code.target().waveSize(), code.target().atLeast(Generation.GFX9));
    return session.timed(
        "optimise for " + code.target(), () -> Optimizer.run(code.module(), settings, runner));
  }

  private Backend.Result compile(DeviceModule code, PassRunner runner) {
    Options.Device device = options.device;
    Target target = code.target();
    ParentKernels.mark(code.module());
    Backend.Options settings =
        new Backend.Options(
            tuning.level,
            tuning.maxRegisters,
            device.flatForGlobal,
            options.stage == Stage.ASSEMBLY);
    Backend.Result result =
        session.timed(
            "generate code for " + target,
            () -> Backend.compile(code.module(), target, settings, runner));
    for (Map.Entry<String, Long> pass : runner.nanoseconds().entrySet()) {
      session.listener().took("  pass " + pass.getKey(), pass.getValue());
    }
    if (device.resourceUsage && result instanceof Backend.Compiled compiled) {
      for (ResourceUsage usage : compiled.usage()) session.reportLine(describe(usage, target));
    }
    return result;
  }

  private static String describe(ResourceUsage usage, Target target) {
    return "kernel '"
        + Demangler.demangle(usage.kernel())
        + "' for "
        + target
        + ": "
        + usage.vgprs()
        + " VGPRs, "
        + (usage.agprs() == 0 ? "" : usage.agprs() + " AGPRs, ")
        + usage.sgprs()
        + " SGPRs, "
        + usage.ldsBytes()
        + " bytes of LDS, "
        + usage.scratchBytes()
        + " bytes of scratch"
        + (usage.dynamicStack() ? " and a dynamic stack, " : ", ")
        + usage.spilledVgprs()
        + " VGPR spills, "
        + usage.spilledSgprs()
        + " SGPR spills, occupancy "
        + usage.occupancy()
        + " waves per SIMD"
        + (usage.laneScheduler() == null ? "" : ", " + usage.laneScheduler());
  }

  /** The optimiser has removed the declarations that nothing uses. */
  private void requireDefinitions(Module module) {
    String hint = tuning.relocatable ? "" : "; to use one of another file, compile with -rdc=true";
    for (Global global : module.globals()) {
      boolean isDynamicShared =
          global instanceof GlobalVariable variable
              && variable.addressSpace() == AddressSpace.LOCAL;
      if (global.isDeclaration() && !isDynamicShared) {
        diagnostics.reportAt(
            position(global.location()),
            DriverMessage.UNDEFINED_DEVICE_SYMBOL,
            Demangler.demangle(global.name()),
            hint);
      }
    }
    if (diagnostics.hasErrors()) throw Failure.reported();
  }

  public static @Nullable Position position(Location location) {
    return location.isKnown()
        ? new Position(location.file(), location.line(), location.column())
        : null;
  }
}
