package gpucc.irgen;

import static gpucc.ir.Type.GLOBAL_PTR;

import gpucc.ir.AddressSpace;
import gpucc.ir.Constant;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Linkage;
import gpucc.ir.Metadata;
import gpucc.ir.Visibility;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.Mangler;
import gpucc.sema.constant.Allocation;
import gpucc.sema.constant.ConstantEvaluator;
import gpucc.sema.constant.NotConstantException;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Function;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.tree.Typed;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The module's variables: those of the source, string literals and other constant data. */
final class StaticVariables {
  /** Arrays are often reread as 16-byte vectors, and are aligned for it on the host too. */
  private static final int ARRAY_ALIGNMENT = 16;

  private static final String NAMED_BARRIER_TYPE = "__amdgpu_named_workgroup_barrier_t";

  private final ModuleContext context;
  private final Initializers initializers;
  private final IdentityHashMap<Variable, Roots.DeviceVariable> roots = new IdentityHashMap<>();
  private final IdentityHashMap<Object, GlobalVariable> emitted = new IdentityHashMap<>();
  private final Map<String, GlobalVariable> strings = new HashMap<>();

  StaticVariables(ModuleContext context) {
    this.context = context;
    this.initializers = new Initializers(context);
  }

  void addRoots(List<Roots.DeviceVariable> list) {
    for (Roots.DeviceVariable root : list) roots.put(root.variable(), root);
    for (Roots.DeviceVariable root : list) {
      if (!root.exported() && !root.pinned()) continue;
      GlobalVariable variable = get(root.variable());
      if (root.pinned() && root.variable().memory != Variable.Memory.MANAGED) {
        context.module.compilerUsed().add(variable);
      }
      if (root.exported() && Kernels.holdsLongDouble(root.variable().type)) {
        context.diagnostics.report(
            root.variable().span, IrgenMessage.LONG_DOUBLE_SHARED, root.variable());
      }
    }
  }

  /** The host cannot name a function's static variable, so that one is plain device memory. */
  static boolean isManaged(Variable variable) {
    return variable.memory == Variable.Memory.MANAGED
        && !(variable.parent instanceof Function && variable.isDefined);
  }

  static int alignmentOf(Variable variable) {
    boolean isLargeArray =
        variable.type instanceof ArrayType array
            && (array.length() < 0 || Layouts.sizeOf(array) >= ARRAY_ALIGNMENT);
    return Math.max(Layouts.alignOf(variable), isLargeArray ? ARRAY_ALIGNMENT : 1);
  }

  /** For a managed variable, this is the pointer to it that the runtime sets. */
  GlobalVariable get(Variable variable) {
    GlobalVariable known = emitted.get(variable);
    if (known != null) return known;
    if (variable.storage == Variable.Storage.STATIC) context.unit.initializer(variable);
    Roots.DeviceVariable root = roots.get(variable);
    String symbol = root != null ? root.symbol() : Mangler.mangle(variable);
    boolean isShared = addressSpace(variable) == AddressSpace.LOCAL;
    if (!variable.isDefined && (isShared || variable.memory != Variable.Memory.HOST)) {
      return declare(variable, symbol);
    }
    boolean isManaged = isManaged(variable);
    GlobalVariable global =
        add(variable, isManaged ? symbol + ".managed" : symbol, addressSpace(variable));
    emitted.put(variable, global);
    if (isShared) {
      global.setLinkage(context.linkageOf(variable, linkage(variable)));
      global.setInitializer(Constant.undef(global.valueType()));
      return global;
    }
    // The runtime finds the device library's state, such as the heap, by its C name.
    boolean isRuntimes = variable.isExternC && variable.span.isBundled();
    boolean exported = isManaged || isRuntimes || (root != null && root.exported());
    expose(global, variable, exported);
    global.setReadOnly(
        global.addressSpace() == AddressSpace.CONSTANT
            && (exported || global.linkage().isLocal() || isImmutable(variable)));
    if (isManaged) {
      GlobalVariable pointer =
          context.module.addVariable(
              context.module.uniqueName(symbol), GLOBAL_PTR, AddressSpace.GLOBAL);
      pointer.setInitializer(Constant.zero(GLOBAL_PTR));
      expose(pointer, variable, true);
      context.module.compilerUsed().addAll(List.of(global, pointer));
      emitted.put(variable, pointer);
    }
    global.setInitializer(initialValue(variable));
    global.setAlignment(alignmentOf(variable));
    return Objects.requireNonNull(emitted.get(variable));
  }

  private GlobalVariable declare(Variable variable, String symbol) {
    GlobalVariable global = context.module.variable(symbol);
    if (global != null && global.addressSpace() == addressSpace(variable)) {
      global.setAlignment(Math.max(global.alignment(), alignmentOf(variable)));
    } else if (variable.memory == Variable.Memory.MANAGED) {
      global =
          context.module.addVariable(
              context.module.uniqueName(symbol), GLOBAL_PTR, AddressSpace.GLOBAL);
    } else {
      global = add(variable, symbol, addressSpace(variable));
      if (global.addressSpace() != AddressSpace.LOCAL) {
        global.setAlignment(Layouts.alignOf(variable));
      }
    }
    emitted.put(variable, global);
    return global;
  }

  private GlobalVariable add(Variable variable, String symbol, int addressSpace) {
    gpucc.ir.Type type = IrTypes.storage(variable.type);
    if (variable.type.innermostElement().unqualified() instanceof ClassType record
        && record.name.equals(NAMED_BARRIER_TYPE)) {
      gpucc.ir.Type barrier = new gpucc.ir.Type.Opaque(gpucc.ir.Type.Opaque.NAMED_BARRIER, 0);
      type =
          variable.type.isClass()
              ? barrier
              : gpucc.ir.Type.array(barrier, type.size() / barrier.size());
    }
    GlobalVariable global =
        context.module.addVariable(context.module.uniqueName(symbol), type, addressSpace);
    global.setAlignment(alignmentOf(variable));
    global.setLocation(ModuleContext.location(variable.span));
    if (variable.memory == Variable.Memory.CONSTANT) {
      global.metadata().put(GlobalVariable.DECLARED_CONSTANT, Metadata.numbers());
    }
    return global;
  }

  private void expose(GlobalVariable global, Variable variable, boolean exported) {
    gpucc.sema.model.Linkage declared = linkage(variable);
    if (exported) {
      global.setLinkage(
          declared == gpucc.sema.model.Linkage.INLINE ? Linkage.WEAK_ODR : Linkage.EXTERNAL);
      global.setVisibility(Visibility.PROTECTED);
      global.setExternallyInitialized(true);
    } else {
      global.setLinkage(context.linkageOf(variable, declared));
      // Another file's host code may register the copy that the linker keeps.
      global.setExternallyInitialized(!global.linkage().isLocal() && !isImmutable(variable));
    }
  }

  /** All files share the static locals of an inline function. */
  private static gpucc.sema.model.Linkage linkage(Variable variable) {
    if (variable.parent instanceof Function function) {
      boolean isMerged =
          function.linkage == gpucc.sema.model.Linkage.INLINE
              && variable.storage == Variable.Storage.STATIC;
      return isMerged ? function.linkage : gpucc.sema.model.Linkage.INTERNAL;
    }
    return variable.memory == Variable.Memory.HOST
        ? gpucc.sema.model.Linkage.INTERNAL
        : variable.linkage;
  }

  private static int addressSpace(Variable variable) {
    int written = IrTypes.pointerTo(variable.type).addressSpace();
    if (written != AddressSpace.FLAT && written != AddressSpace.PRIVATE) return written;
    return switch (variable.memory) {
      case SHARED -> AddressSpace.LOCAL;
      case CONSTANT -> AddressSpace.CONSTANT;
      case MANAGED -> AddressSpace.GLOBAL;
      case HOST, DEVICE -> isImmutable(variable) ? AddressSpace.CONSTANT : AddressSpace.GLOBAL;
    };
  }

  static boolean isImmutable(Variable variable) {
    Type type = variable.type;
    return type.isReference() || (type.isConst() && !type.isVolatile() && !type.hasMutableField());
  }

  private Constant initialValue(Variable variable) {
    try {
      return initializers.of(ConstantEvaluator.valueOf(variable));
    } catch (NotConstantException failure) {
      if (!context.diagnostics.hasErrors()) {
        context.diagnostics.report(
            variable.span,
            IrgenMessage.NOT_CONSTANT_INITIALIZER,
            variable,
            String.valueOf(failure.getMessage()));
      }
      return Constant.zero(IrTypes.storage(variable.type));
    }
  }

  GlobalVariable string(Typed.StringConstant literal) {
    byte[] bytes =
        Arrays.copyOf(
            literal.bytes().getBytes(StandardCharsets.ISO_8859_1),
            (int) Layouts.sizeOf(literal.type()));
    int alignment = Layouts.alignOf(literal.type());
    String key = alignment + new String(bytes, StandardCharsets.ISO_8859_1);
    GlobalVariable global = strings.get(key);
    if (global == null) {
      global =
          unnamed(
              ".str." + strings.size(), Constant.bytes(bytes), alignment, AddressSpace.CONSTANT);
      strings.put(key, global);
    }
    return global;
  }

  /** A temporary that a static reference keeps alive, or other memory without a name. */
  GlobalVariable anonymous(Allocation contents) {
    GlobalVariable global = emitted.get(contents);
    if (global != null) return global;
    Type type = contents.type();
    int space =
        type.isConst() && !type.hasMutableField() ? AddressSpace.CONSTANT : AddressSpace.GLOBAL;
    global =
        unnamed(
            ".data." + emitted.size(),
            Constant.zero(IrTypes.storage(type)),
            Layouts.alignOf(type),
            space);
    emitted.put(contents, global);
    global.setInitializer(initializers.of(contents));
    return global;
  }

  /** A read-only copy of a constant. */
  GlobalVariable constantData(Allocation contents, int alignment) {
    GlobalVariable global =
        unnamed(
            ".const." + emitted.size(),
            initializers.of(contents),
            alignment,
            AddressSpace.CONSTANT);
    emitted.put(global, global);
    return global;
  }

  GlobalVariable unnamed(String name, Constant value, int alignment, int addressSpace) {
    GlobalVariable global =
        context.module.addVariable(context.module.uniqueName(name), value.type(), addressSpace);
    global.setInitializer(value);
    global.setAlignment(alignment);
    global.setLinkage(Linkage.PRIVATE);
    global.setReadOnly(addressSpace == AddressSpace.CONSTANT);
    global.setUnnamedAddress(global.isReadOnly());
    return global;
  }

  Initializers initializers() {
    return initializers;
  }
}
