package gpucc.emulator;

import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.run.Image;
import gpucc.emulator.run.KernelCode;
import gpucc.isa.object.CodeObject;
import gpucc.isa.program.KernelDescriptor;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A code object in device memory, relocated. */
public final class LoadedModule {
  /** A device variable. */
  public record Variable(long address, long size) {}

  private static final int PAGE = 4096;

  private final Arena arena = Arena.ofShared();
  private final Image image;
  private final Map<String, Kernel> kernels = new HashMap<>();
  private final Map<String, KernelCode> code = new HashMap<>();
  private final Map<String, Variable> variables = new HashMap<>();

  LoadedModule(CodeObject object, DeviceMemory memory, boolean timed) {
    // The extra page takes scalar loads that were widened past the last variable.
    MemorySegment bytes = arena.allocate(object.imageSize() + PAGE, PAGE);
    object.load(bytes);
    long base = bytes.address();
    image = new Image(object, base);
    for (CodeObject.Segment segment : object.segments()) {
      Allocation.Kind kind = segment.writable() ? Allocation.Kind.VARIABLES : Allocation.Kind.CODE;
      memory.register(base + segment.address(), segment.size(), kind);
    }
    for (CodeObject.Symbol symbol : object.symbols()) {
      if (symbol.exported() && !symbol.function()) {
        variables.put(symbol.name(), new Variable(base + symbol.address(), symbol.size()));
      }
    }
    for (CodeObject.Entry entry : object.kernels()) {
      kernels.put(entry.name(), describe(entry));
      code.put(entry.name(), new KernelCode(image, entry, timed));
    }
  }

  /** The kernel with this symbol name. */
  public @Nullable Kernel kernel(String name) {
    return kernels.get(name);
  }

  public Collection<Kernel> kernels() {
    return kernels.values();
  }

  /** The exported variable with this symbol name. */
  public @Nullable Variable variable(String name) {
    return variables.get(name);
  }

  KernelCode code(Kernel kernel) {
    return Objects.requireNonNull(code.get(kernel.name()));
  }

  void unload(DeviceMemory memory) {
    for (CodeObject.Segment segment : image.object().segments()) {
      memory.free(image.base() + segment.address());
    }
    arena.close();
  }

  private Kernel describe(CodeObject.Entry entry) {
    List<Kernel.Argument> arguments = new ArrayList<>();
    for (gpucc.isa.program.Kernel.Argument argument : entry.kernel().arguments()) {
      if (argument.kind().startsWith("hidden_")) continue;
      arguments.add(new Kernel.Argument(argument.offset(), argument.size()));
    }
    KernelDescriptor descriptor = entry.kernel().descriptor();
    return new Kernel(
        this,
        entry.name(),
        List.copyOf(arguments),
        descriptor.waveSize(),
        descriptor.vgprs(),
        descriptor.ldsBytes(),
        descriptor.scratchBytes(),
        entry.kernel().maxWorkgroupSize());
  }
}
