package gpucc.runtime;

import gpucc.emulator.Device;
import gpucc.emulator.Kernel;
import gpucc.emulator.LoadedModule;
import gpucc.emulator.LoadedModule.Variable;
import gpucc.emulator.memory.Allocation;
import gpucc.emulator.memory.NativeMemory;
import gpucc.isa.Target;
import gpucc.isa.object.OffloadBundle;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fat binaries and code objects, and the kernels and variables that host addresses stand for. */
final class Modules {
  /** A fat binary or a code object. It is loaded when something in it is first used. */
  private final class Module {
    final ByteBuffer image;
    final Map<String, Long> managed = new HashMap<>();
    @Nullable LoadedModule loaded;

    Module(ByteBuffer image) {
      this.image = image;
    }

    LoadedModule load() {
      if (loaded == null) {
        loaded = device.load(codeObject(image));
        for (Map.Entry<String, Long> variable : managed.entrySet()) {
          Variable pointer = loaded.variable(variable.getKey());
          if (pointer != null) NativeMemory.putLong(pointer.address(), variable.getValue());
        }
      }
      return loaded;
    }

    void unload() {
      if (loaded != null) device.unload(loaded);
      loaded = null;
    }
  }

  private record Symbol(Module module, String name) {}

  private final Device device;
  private final Handles<Module> modules = new Handles<>(Handles.Kind.MODULE);
  private final Handles<Symbol> functions = new Handles<>(Handles.Kind.FUNCTION);
  private final List<Module> registered = new ArrayList<>();
  private final Map<Long, Symbol> kernels = new HashMap<>();
  private final Map<Long, Symbol> variables = new HashMap<>();
  private final Map<Long, Variable> managed = new HashMap<>();
  private final String chosenTarget = System.getenv().getOrDefault("GPUCC_EMULATOR_TARGET", "");

  Modules(Device device) {
    this.device = device;
  }

  /** The processor to imitate: the chosen one, else the first that the program has code for. */
  Target target() {
    try {
      if (!chosenTarget.isEmpty()) return Target.parse(chosenTarget);
      for (Module module : registered) {
        for (OffloadBundle.Entry entry : OffloadBundle.read(module.image)) {
          return Target.parse(entry.targetId());
        }
      }
      return Target.parse("gfx942");
    } catch (IllegalArgumentException e) {
      Console.report("cannot choose the emulator's target: " + e.getMessage());
      throw HipError.INVALID_DEVICE.failure();
    }
  }

  /** Runs one of the functions that compilers call to register device code. */
  long register(String function, Arguments a) {
    switch (function) {
      case "__hipRegisterFatBinary" -> {
        registered.add(new Module(NativeMemory.unbounded(NativeMemory.getLong(a.word(0) + 8))));
        return modules.add(registered.getLast());
      }
      case "__hipRegisterFunction" -> kernels.putIfAbsent(a.word(1), symbol(a, 2));
      case "__hipRegisterVar" -> variables.putIfAbsent(a.word(1), symbol(a, 2));
      case "__hipRegisterManagedVar" -> registerManaged(symbol(a, 3), a);
      default -> unregister(modules.remove(a.word(0)));
    }
    return 0;
  }

  boolean handle(String function, Arguments a) {
    switch (function) {
      case "hipGetSymbolAddress" -> a.setWord(0, variable(a.word(1)).address());
      case "hipGetSymbolSize" -> a.setWord(0, variable(a.word(1)).size());
      case "hipModuleLoad" -> a.setWord(0, loadNow(read(a.path(1))));
      case "hipModuleLoadData", "hipModuleLoadDataEx" ->
          a.setWord(0, loadNow(NativeMemory.unbounded(a.pointer(1))));
      case "hipModuleUnload" -> modules.remove(a.word(0)).unload();
      case "hipModuleGetFunction" -> {
        Symbol symbol = new Symbol(modules.get(a.word(1)), a.name(2));
        HipError.NOT_FOUND.unless(symbol.module().load().kernel(symbol.name()) != null);
        a.setWord(0, functions.add(symbol));
      }
      case "hipModuleGetGlobal" -> {
        Variable variable = modules.get(a.word(2)).load().variable(a.name(3));
        if (variable == null) throw HipError.NOT_FOUND.failure();
        if (a.word(0) != 0) a.setWord(0, variable.address());
        if (a.word(1) != 0) a.setWord(1, variable.size());
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** The kernel that a registered host address stands for. */
  Kernel kernel(long host) {
    Symbol symbol = kernels.get(host);
    Kernel kernel = symbol == null ? null : symbol.module().load().kernel(symbol.name());
    if (kernel == null) {
      if (symbol != null) Console.report("the program has no device code for " + symbol.name());
      throw HipError.INVALID_DEVICE_FUNCTION.failure();
    }
    return kernel;
  }

  /** The kernel behind a {@code hipFunction_t}. */
  Kernel function(long handle) {
    Symbol symbol = functions.get(handle);
    LoadedModule loaded = symbol.module().loaded;
    Kernel kernel = loaded == null ? null : loaded.kernel(symbol.name());
    if (kernel == null) throw HipError.INVALID_HANDLE.failure();
    return kernel;
  }

  Variable variable(long host) {
    Symbol symbol = variables.get(host);
    Variable variable =
        symbol == null ? managed.get(host) : symbol.module().load().variable(symbol.name());
    if (variable == null) throw HipError.INVALID_SYMBOL.failure();
    return variable;
  }

  /** Gives device variables their initial values again. */
  void reset() {
    for (Module module : registered) module.unload();
  }

  private Symbol symbol(Arguments a, int nameIndex) {
    return new Symbol(modules.get(a.word(0)), a.name(nameIndex));
  }

  private void registerManaged(Symbol symbol, Arguments a) {
    long size = a.word(4);
    long alignment = Math.max(1, a.integer(5));
    long start = device.memory().allocate(size + alignment - 1, Allocation.Kind.MANAGED).address();
    long address = Math.ceilDiv(start, alignment) * alignment;
    NativeMemory.copy(address, a.word(2), size);
    a.setWord(1, address);
    symbol.module().managed.put(symbol.name(), address);
    // Host code names the variable by its storage, or by the pointer to that.
    managed.put(address, new Variable(address, size));
    managed.put(a.word(1), new Variable(address, size));
  }

  /** Leaves the code loaded: this runs at every exit, where freeing it would only take time. */
  private void unregister(Module module) {
    registered.remove(module);
    for (Map<Long, Symbol> symbols : List.of(kernels, variables)) {
      for (var each = symbols.values().iterator(); each.hasNext(); ) {
        if (each.next().module() == module) each.remove();
      }
    }
  }

  private long loadNow(ByteBuffer image) {
    Module module = new Module(image);
    module.load();
    return modules.add(module);
  }

  private static ByteBuffer read(String path) {
    try {
      return ByteBuffer.wrap(Files.readAllBytes(Path.of(path)));
    } catch (IOException e) {
      throw HipError.FILE_NOT_FOUND.failure();
    }
  }

  private byte[] codeObject(ByteBuffer image) {
    try {
      ByteBuffer code = OffloadBundle.isBundle(image) ? choose(OffloadBundle.read(image)) : image;
      code.order(ByteOrder.LITTLE_ENDIAN);
      if (code.getInt(0) != 0x464c457f) throw new IllegalArgumentException("it is no ELF file");
      // The section headers are the last part of a code object.
      long end = code.getLong(0x28) + (long) code.getChar(0x3a) * code.getChar(0x3c);
      byte[] bytes = new byte[Math.clamp(end, 0, code.limit())];
      code.get(0, bytes);
      return bytes;
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      Console.report("cannot load device code: " + e.getMessage());
      throw HipError.INVALID_IMAGE.failure();
    }
  }

  /** Unless a target was chosen, code for any target runs. */
  private ByteBuffer choose(List<OffloadBundle.Entry> entries) {
    Target target = target();
    for (OffloadBundle.Entry entry : entries) {
      if (Target.parse(entry.targetId()).processor() == target.processor()) return entry.code();
    }
    HipError.NO_BINARY_FOR_GPU.unless(chosenTarget.isEmpty() && !entries.isEmpty());
    return entries.getFirst().code();
  }
}
