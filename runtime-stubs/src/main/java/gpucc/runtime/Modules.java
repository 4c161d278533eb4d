package gpucc.runtime;

import gpucc.emulator.Device;
import gpucc.emulator.Kernel;
import gpucc.emulator.LoadedModule;
import gpucc.emulator.memory.NativeMemory;
import gpucc.isa.object.CodeObject;
import gpucc.runtime.abi.Constants;
import gpucc.runtime.abi.HipError;
import gpucc.runtime.abi.ModuleCalls;
import gpucc.runtime.pointer.CharPointer;
import gpucc.runtime.pointer.IntPointer;
import gpucc.runtime.pointer.LongPointer;
import java.util.HashMap;
import java.util.Map;

/** Code objects, and their kernels and variables. */
final class Modules implements ModuleCalls {
  private record Module(LoadedModule loaded, Map<String, Long> functions) {}

  private final Device device;
  private final EmulatedDevice description;
  private final Handles<Module> modules = new Handles<>();
  private final Handles<Kernel> functions = new Handles<>();

  Modules(Device device, EmulatedDevice description) {
    this.description = description;
    this.device = device;
  }

  Kernel kernel(long function) {
    return functions.get(function);
  }

  /** The native library has checked the image's extent, and keeps it while it is loaded. */
  @Override
  public void hipModuleLoadData(LongPointer module, long image) {
    LoadedModule loaded = device.load(NativeMemory.unbounded(image), this::forThisGpu);
    module.set(modules.add(new Module(loaded, new HashMap<>())));
  }

  /** Generic code is held to the rules of the GPU that runs it. */
  private CodeObject forThisGpu(CodeObject object) {
    CodeObject seen = object.on(description.target().processor());
    Refusal.unless(!seen.target().processor().isGeneric(), HipError.NO_BINARY_FOR_GPU);
    return seen;
  }

  @Override
  public synchronized void hipModuleUnload(long handle) {
    Module module = modules.remove(handle);
    for (long function : module.functions().values()) functions.remove(function);
    device.unload(module.loaded());
  }

  @Override
  public synchronized void hipModuleGetFunction(
      LongPointer function, long handle, CharPointer name) {
    Module module = modules.get(handle);
    Kernel kernel = module.loaded().kernel(name.get());
    if (kernel == null) throw new Refusal(HipError.NOT_FOUND);
    function.set(module.functions().computeIfAbsent(kernel.name(), _ -> functions.add(kernel)));
  }

  @Override
  public void hipModuleGetGlobal(
      LongPointer address, LongPointer size, long module, CharPointer name) {
    LoadedModule.Variable variable = modules.get(module).loaded().variable(name.get());
    if (variable == null) throw new Refusal(HipError.NOT_FOUND);
    address.set(variable.address());
    size.set(variable.size());
  }

  @Override
  public void hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
      IntPointer blocks, long function, int blockSize, long sharedBytes) {
    blocks.set(kernel(function).residentBlocks(blockSize, sharedBytes));
  }

  @Override
  public void hipFuncGetAttribute(IntPointer value, int attribute, long function) {
    Kernel kernel = kernel(function);
    value.set(
        switch (attribute) {
          case Constants.HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK -> kernel.maxBlockSize();
          case Constants.HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES -> kernel.ldsBytes();
          case Constants.HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES -> kernel.scratchBytes();
          case Constants.HIP_FUNC_ATTRIBUTE_NUM_REGS -> kernel.vgprs();
          default -> throw new Refusal(HipError.INVALID_VALUE);
        });
  }
}
