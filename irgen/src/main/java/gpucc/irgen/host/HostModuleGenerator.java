package gpucc.irgen.host;

import static gpucc.ir.Type.I32;
import static gpucc.ir.Type.I64;
import static gpucc.ir.Type.PTR;
import static gpucc.ir.Type.VOID;

import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Linkage;
import gpucc.ir.Module;
import gpucc.ir.Signature;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.Visibility;
import gpucc.irgen.host.Registrations.Kernel;
import gpucc.irgen.host.Registrations.Kind;
import gpucc.irgen.host.Registrations.Shadow;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Generates host modules that speak ROCm's registration and launch ABI. */
public final class HostModuleGenerator {
  /** The suffix of the variable that holds a managed variable's initial value. */
  public static final String INITIAL_VALUE = ".managed";

  private static final int WRAPPER_MAGIC = 0x48495046;
  private static final int BUNDLE_ALIGNMENT = 4096;

  // Both run before the program's own initialisers, which may launch kernels.
  private static final int LOAD_PRIORITY = 101;
  private static final int REGISTER_PRIORITY = 102;

  private static final Constant NULL = Constant.zero(PTR);

  /**
   * An offload bundle.
   *
   * @param cudaArchitecture the {@code __CUDA_ARCH__} of its code, or 0 if none of it is CUDA
   */
  public record FatBinary(byte[] bytes, int cudaArchitecture) {}

  private final Module module;
  private final boolean relocatable;
  private Builder builder = new Builder();

  private HostModuleGenerator(String sourceName, boolean relocatable) {
    this.module = new Module(sourceName, Module.X86_64);
    this.relocatable = relocatable;
  }

  /** The module of a file whose device code is complete in {@code bundle}. */
  public static Module whole(String sourceName, Registrations registrations, FatBinary bundle) {
    HostModuleGenerator generator = new HostModuleGenerator(sourceName, false);
    if (registrations.isEmpty()) return generator.module;
    generator.register(registrations, generator.loadBundle(bundle));
    return generator.module;
  }

  /** The module of a file whose device code a later device link gives to {@link #linked}. */
  public static Module relocatable(String sourceName, Registrations registrations, String unitId) {
    HostModuleGenerator generator = new HostModuleGenerator(sourceName, true);
    GlobalVariable anchor =
        generator.define(anchorSymbol(unitId), Constant.zero(Type.I8), Linkage.WEAK, 1);
    anchor.setVisibility(Visibility.HIDDEN);
    if (registrations.isEmpty()) return generator.module;
    GlobalVariable handle = generator.module.addVariable(handleSymbol(unitId), PTR, 0);
    handle.setVisibility(Visibility.HIDDEN);
    generator.beginConstructor(REGISTER_PRIORITY);
    generator.register(registrations, generator.builder.load(PTR, handle, 8));
    return generator.module;
  }

  /**
   * The module that loads the linked device code of these relocatable files.
   *
   * @param providers the files that others' device code needs. The linker must take them from their
   *     archives even if host code does not need them, because they register variables.
   */
  public static Module linked(
      List<String> unitIds, Collection<String> providers, FatBinary bundle) {
    HostModuleGenerator generator = new HostModuleGenerator("device-link", true);
    Value handle = generator.loadBundle(bundle);
    for (String unitId : unitIds) {
      GlobalVariable slot = generator.define(handleSymbol(unitId), NULL, Linkage.WEAK, 8);
      slot.setVisibility(Visibility.HIDDEN);
      generator.builder.store(slot, handle, 8);
    }
    generator.builder.ret();
    for (String unitId : providers) {
      GlobalVariable anchor = generator.module.addVariable(anchorSymbol(unitId), Type.I8, 0);
      generator
          .define("__gpucc_needs_" + unitId, anchor, Linkage.INTERNAL, 8)
          .setSection(".data.rel.ro");
    }
    return generator.module;
  }

  /** A symbol by which the linker can be made to take a relocatable file from an archive. */
  private static String anchorSymbol(String unitId) {
    return "__gpucc_unit_" + unitId;
  }

  private static String handleSymbol(String unitId) {
    return "__gpucc_linked_" + unitId;
  }

  /** The function that launches a kernel, given one pointer for each argument. */
  public static String stubSymbol(String kernel) {
    return "__device_stub__" + kernel;
  }

  /** Begins a constructor that hands the bundle to the runtime, and gives the module's handle. */
  private Value loadBundle(FatBinary bundle) {
    GlobalVariable code =
        define("__hip_fatbin", Constant.bytes(bundle.bytes()), Linkage.INTERNAL, BUNDLE_ALIGNMENT);
    code.setSection(".hip_fatbin");
    code.setReadOnly(true);
    // ROCm leaves the fourth field unused, and libgpucc reads the CUDA architecture from it.
    boolean isCuda = bundle.cudaArchitecture() != 0;
    Constant fourth = isCuda ? Constant.i64(bundle.cudaArchitecture()) : NULL;
    List<Constant> fields = List.of(Constant.i32(WRAPPER_MAGIC), Constant.i32(1), code, fourth);
    GlobalVariable wrapper =
        define(
            "__hip_fatbin_wrapper",
            Constant.aggregate(Type.struct(I32, I32, PTR, fourth.type()), fields),
            Linkage.INTERNAL,
            8);
    wrapper.setSection(".hipFatBinSegment");
    GlobalVariable slot = define("__hip_gpubin_handle", NULL, Linkage.INTERNAL, 8);

    Function destructor = begin("__hip_module_dtor", Signature.of(VOID));
    call("__hipUnregisterFatBinary", VOID, builder.load(PTR, slot, 8));
    builder.ret();

    beginConstructor(LOAD_PRIORITY);
    Value handle = call("__hipRegisterFatBinary", PTR, wrapper);
    builder.store(slot, handle, 8);
    call("atexit", I32, destructor);
    return handle;
  }

  private void register(Registrations registrations, Value handle) {
    List<Function> kernels = new ArrayList<>();
    for (Kernel kernel : registrations.kernels()) {
      Function function = module.addFunction(kernel.hostSymbol(), Signature.of(VOID));
      kernels.add(function);
      Value name = string(kernel.deviceSymbol());
      call(
          "__hipRegisterFunction",
          I32,
          handle,
          function,
          name,
          name,
          Constant.i32(-1),
          NULL,
          NULL,
          NULL,
          NULL,
          NULL);
    }
    for (Shadow shadow : registrations.variables()) registerVariable(shadow, handle);
    builder.ret();
    if (!kernels.isEmpty()) defineStubs(kernels);
  }

  private void registerVariable(Shadow shadow, Value handle) {
    Linkage linkage =
        switch (relocatable ? shadow.scope() : Registrations.Scope.FILE) {
          case FILE -> Linkage.INTERNAL;
          case MERGED -> Linkage.WEAK_ODR;
          case PROGRAM -> Linkage.EXTERNAL;
        };
    Constant storage =
        Objects.requireNonNullElse(
            shadow.initialValue(), Constant.undef(Type.array(Type.I8, shadow.size())));
    Value name = string(shadow.deviceSymbol());
    Value size = Constant.i64(shadow.size());
    if (shadow.kind() == Kind.MANAGED) {
      Value pointer = define(shadow.hostSymbol(), NULL, linkage, 8);
      Value initial =
          define(
              shadow.hostSymbol() + INITIAL_VALUE, storage, Linkage.INTERNAL, shadow.alignment());
      call(
          "__hipRegisterManagedVar",
          VOID,
          handle,
          pointer,
          initial,
          name,
          size,
          Constant.i32(shadow.alignment()));
    } else {
      Value variable = define(shadow.hostSymbol(), storage, linkage, shadow.alignment());
      Value isConstant = Constant.i32(shadow.kind() == Kind.CONSTANT ? 1 : 0);
      call(
          "__hipRegisterVar",
          VOID,
          handle,
          variable,
          name,
          name,
          Constant.i32(0),
          size,
          isConstant,
          Constant.i32(0));
    }
  }

  private void defineStubs(List<Function> kernels) {
    Function launch = begin("__gpucc_launch_configured", Signature.of(VOID, PTR, PTR));
    Type dim3 = Type.struct(I32, I32, I32);
    Value grid = builder.alloca(dim3, 8);
    Value block = builder.alloca(dim3, 8);
    Value sharedBytes = builder.alloca(I64, 8);
    Value stream = builder.alloca(PTR, 8);
    call("__hipPopCallConfiguration", I32, grid, block, sharedBytes, stream);
    // A dim3 travels in two registers.
    call(
        "hipLaunchKernel",
        I32,
        launch.argument(0),
        builder.load(I64, grid, 8),
        builder.load(I32, builder.offset(grid, 8), 8),
        builder.load(I64, block, 8),
        builder.load(I32, builder.offset(block, 8), 8),
        launch.argument(1),
        builder.load(I64, sharedBytes, 8),
        builder.load(PTR, stream, 8));
    builder.ret();
    for (Function kernel : kernels) {
      Function stub = begin(stubSymbol(kernel.name()), Signature.of(VOID, PTR));
      builder.call(launch, kernel, stub.argument(0));
      builder.ret();
    }
  }

  private void beginConstructor(int priority) {
    module
        .constructors()
        .add(new Module.Constructor(priority, begin("__hip_module_ctor", Signature.of(VOID))));
  }

  private Function begin(String name, Signature signature) {
    Function function = module.addFunction(name, signature);
    function.setLinkage(Linkage.INTERNAL);
    builder = Builder.atEnd(function.addBlock("entry"));
    return function;
  }

  private Value call(String name, Type result, Value... arguments) {
    Function callee = module.function(name);
    if (callee == null) {
      List<Type> parameters = new ArrayList<>();
      for (Value argument : arguments) parameters.add(argument.type());
      callee = module.addFunction(name, new Signature(result, parameters, false));
    }
    return builder.call(callee, arguments);
  }

  private GlobalVariable string(String text) {
    Constant bytes = Constant.bytes((text + '\0').getBytes(StandardCharsets.ISO_8859_1));
    GlobalVariable variable = define("__gpucc_name." + text, bytes, Linkage.PRIVATE, 1);
    variable.setReadOnly(true);
    return variable;
  }

  private GlobalVariable define(String name, Constant value, Linkage linkage, int alignment) {
    GlobalVariable variable = module.addVariable(name, value.type(), 0);
    variable.setInitializer(value);
    variable.setLinkage(linkage);
    variable.setAlignment(alignment);
    return variable;
  }
}
