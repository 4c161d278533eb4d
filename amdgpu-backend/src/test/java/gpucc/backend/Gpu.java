package gpucc.backend;

import gpucc.emulator.Device;
import gpucc.emulator.DeviceOptions;
import gpucc.emulator.Dim3;
import gpucc.emulator.Launch;
import gpucc.emulator.LoadedModule;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.NativeMemory;
import gpucc.ir.Module;
import gpucc.ir.opt.Optimizer;
import gpucc.ir.pass.PassRunner;
import gpucc.ir.text.IrParser;
import gpucc.isa.Target;
import gpucc.isa.object.AssemblyWriter;
import gpucc.isa.object.CodeObjectWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** Compiles a module with every verifier on, and runs its kernel {@code k} on the emulator. */
final class Gpu {
  final Backend.Compiled compiled;
  private final Device device =
      new Device(new DeviceOptions(1, null, DeviceOptions.Checks.BYTES), (_, _) -> {});
  private LoadedModule module;

  /** Compiles IR that is already in the form that the backend takes. */
  Gpu(Module module, Target target, Backend.Options options) {
    PassRunner runner = new PassRunner(PassRunner.Options.quiet(true));
    compiled = (Backend.Compiled) Backend.compile(module, target, options, runner);
  }

  /** Optimises and compiles IR text. */
  static Gpu of(String ir, String target, int level) {
    Module module = IrParser.parse("target triple = \"amdgcn-amd-amdhsa\"\n" + ir, "test.ll");
    Optimizer.run(
        module, new Optimizer.Options(level), new PassRunner(PassRunner.Options.quiet(true)));
    return new Gpu(module, Target.parse(target), new Backend.Options(level));
  }

  /**
   * A kernel that stores the {@code %result} that the body computes from the thread's {@code %id}.
   */
  static String kernel(String moreParameters, String body) {
    return """
        define amdgpu_kernel void @k(ptr addrspace(1) %outPARAMETERS) {
        entry:
          %id = call i32 @llvm.amdgcn.workitem.id.x()
        BODY
          %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
          store i32 %result, ptr addrspace(1) %slot
          ret void
        }
        """
        .replace("PARAMETERS", moreParameters)
        .replace("BODY", body);
  }

  String assembly() {
    return AssemblyWriter.write(compiled.program());
  }

  ResourceUsage usage() {
    return compiled.usage().getFirst();
  }

  LoadedModule module() {
    if (module == null) module = device.load(CodeObjectWriter.write(compiled.program()));
    return module;
  }

  long upload(byte[] bytes) {
    return upload(bytes, Allocation.Kind.DEVICE);
  }

  long upload(byte[] bytes, Allocation.Kind kind) {
    long address = device.memory().allocate(bytes.length, kind).address();
    NativeMemory.write(address, bytes);
    return address;
  }

  /** Runs one block; each argument takes eight bytes. */
  void launch(int threads, long... arguments) {
    ByteBuffer bytes = ByteBuffer.allocate(8 * arguments.length).order(ByteOrder.LITTLE_ENDIAN);
    for (long argument : arguments) bytes.putLong(argument);
    Launch launch = new Launch(Dim3.of(1), Dim3.of(threads), 0);
    device.launch(Objects.requireNonNull(module().kernel("k")), launch, bytes.array());
  }

  /** Runs a kernel whose first argument is a zeroed buffer with an int for each thread. */
  int[] run(int threads, long... more) {
    long[] arguments = new long[more.length + 1];
    arguments[0] = upload(new byte[4 * threads]);
    System.arraycopy(more, 0, arguments, 1, more.length);
    launch(threads, arguments);
    int[] words = new int[threads];
    NativeMemory.read(arguments[0], words, threads);
    return words;
  }
}
