package gpucc.irgen;

import static gpucc.ir.Type.CONSTANT_PTR;

import gpucc.frontend.source.Span;
import gpucc.ir.Attribute;
import gpucc.ir.Attributes;
import gpucc.ir.Builder;
import gpucc.ir.Global;
import gpucc.ir.Intrinsic;
import gpucc.ir.Linkage;
import gpucc.ir.Signature;
import gpucc.ir.Value;
import gpucc.ir.Visibility;
import gpucc.sema.Language;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.Mangler;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Typed;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The module's functions: each is declared when first named, and defined from a queue. */
final class Functions {
  private final ModuleContext context;
  private final IdentityHashMap<Function, gpucc.ir.Function> declared = new IdentityHashMap<>();
  private final ArrayDeque<Pending> pending = new ArrayDeque<>();
  private String localPostfix = "";

  private record Pending(Function source, gpucc.ir.Function target, boolean isForBase) {}

  Functions(ModuleContext context) {
    this.context = context;
  }

  void addKernels(Roots roots) {
    localPostfix = roots.localPostfix();
    for (Roots.Kernel kernel : roots.kernels()) addKernel(kernel);
  }

  /** In CUDA and HIP, a kernel's address on the device is that of its symbol's text. */
  Global addressOf(Function source, Span use) {
    if (source.target != Function.Target.KERNEL || context.isOpenCl()) return get(source, use);
    String symbol = Mangler.mangle(source) + (Roots.isFileLocal(source) ? localPostfix : "");
    if (source.isDefined() && !declared.containsKey(source)) {
      addKernel(new Roots.Kernel(source, symbol));
    }
    gpucc.ir.Function kernel = declared.get(source);
    String text = kernel == null ? symbol : kernel.name();
    Type type = new ArrayType(Primitive.CHAR, text.length() + 1);
    return context.variables.string(new Typed.StringConstant(use, type, text));
  }

  private void addKernel(Roots.Kernel root) {
    Function source = root.function();
    if (context.module.global(root.symbol()) != null) return;
    gpucc.ir.Function kernel = Kernels.declare(context, source, root.symbol());
    declared.put(source, kernel);
    pending.add(new Pending(source, kernel, false));
  }

  gpucc.ir.Function get(Function source, Span use) {
    gpucc.ir.Function known = declared.get(source);
    if (known != null && !known.isKernel()) return known;
    if (source.target == Function.Target.KERNEL) {
      // OpenCL may call a kernel as a function.
      gpucc.ir.Function body = variant(source, ".body", false, use);
      if (source.isDefined() && !context.options.relocatable()) makeInternal(body);
      return body;
    }
    String symbol = Mangler.mangle(source);
    gpucc.ir.Function namesake = context.module.function(symbol);
    boolean isSameFunction =
        namesake != null
            && (source.isExternC || source.assemblyName != null)
            && namesake.signature().equals(CallShape.signature(source.type, source.hasThis()));
    gpucc.ir.Function function =
        isSameFunction && namesake != null && !source.isDefined()
            ? namesake
            : declare(source, context.module.uniqueName(symbol), false, use);
    if (namesake != null
        && !namesake.equals(function)
        && source.isDefined()
        && namesake.linkage() == Linkage.LINKONCE_ODR) {
      // Two functions share a mangled name, so neither may be merged with another file's.
      makeInternal(namesake);
      makeInternal(function);
    }
    declared.put(source, function);
    return function;
  }

  /**
   * The constructor or destructor for a base that has virtual bases. It leaves those alone, and
   * takes {@link VirtualTables#forBase} after {@code this}.
   */
  gpucc.ir.Function forBase(Function source, Span use) {
    return variant(source, ".base", true, use);
  }

  private static void makeInternal(gpucc.ir.Function function) {
    function.setLinkage(Linkage.INTERNAL);
    function.setVisibility(Visibility.DEFAULT);
  }

  /** Emits a function for other files to call. */
  void export(Function source) {
    get(source, source.span);
    boolean isStructor =
        source.kind == Function.Kind.CONSTRUCTOR || source.kind == Function.Kind.DESTRUCTOR;
    if (isStructor && !Layouts.of(source.owner()).virtualBases().isEmpty()) {
      forBase(source, source.span);
    }
  }

  private gpucc.ir.Function variant(Function source, String suffix, boolean isForBase, Span use) {
    String symbol = Mangler.mangle(source) + suffix;
    gpucc.ir.Function function = context.module.function(symbol);
    return function != null ? function : declare(source, symbol, isForBase, use);
  }

  private gpucc.ir.Function declare(Function source, String symbol, boolean isForBase, Span use) {
    Signature signature = CallShape.signature(source.type, source.hasThis());
    if (isForBase) {
      List<gpucc.ir.Type> parameters = new ArrayList<>(signature.parameters());
      parameters.add(1, CONSTANT_PTR);
      signature = new Signature(signature.result(), parameters, false);
    }
    gpucc.ir.Function function = context.module.addFunction(symbol, signature);
    function.setAttributes(attributes(source));
    if (source.type.result() instanceof ReferenceType reference) {
      function.setReturnAttributes(referenceTo(reference.referent()));
    }
    if (source.trapsOnDevice) {
      makeInternal(function);
      Builder builder = Builder.atEnd(function.addBlock("entry"));
      builder.setLocation(ModuleContext.location(use));
      builder.intrinsic(Intrinsic.TRAP);
      builder.unreachable();
    } else if (source.isDefined()) {
      function.setLinkage(context.linkageOf(source, source.linkage));
      function.setLocation(ModuleContext.location(source.span));
      pending.add(new Pending(source, function, isForBase));
    } else {
      function.setLocation(ModuleContext.location(use));
    }
    if (!function.linkage().isLocal()) function.setVisibility(Visibility.HIDDEN);
    return function;
  }

  /**
   * Calls the overload that takes exactly these values, the unsigned one of two; null if there is
   * none.
   */
  @Nullable Value callLibrary(Builder builder, String name, Span span, Value... arguments) {
    List<gpucc.ir.Type> types = new ArrayList<>();
    for (Value argument : arguments) types.add(argument.type());
    Function chosen = null;
    for (Entity entity : context.unit.lookup(context.unit.globalNamespace(), name)) {
      if (entity instanceof Function callee
          && CallShape.signature(callee.type, false).parameters().equals(types)
          && (chosen == null
              || (!types.isEmpty() && !callee.type.parameters().getLast().isSigned()))) {
        chosen = callee;
      }
    }
    return chosen == null ? null : builder.call(get(chosen, span), arguments);
  }

  /** What all functions of the module have. */
  Attributes commonAttributes() {
    Attributes attributes = Attributes.of(Attribute.CONVERGENT, Attribute.NO_UNWIND);
    if (context.options.flushDenormals()) {
      attributes = attributes.with("denormal-fp-math-f32", "preserve-sign,preserve-sign");
    }
    if (context.unit.language() == Language.CUDA) {
      attributes = attributes.with(gpucc.ir.Function.CUDA_WARPS, "true");
    }
    return attributes;
  }

  Attributes attributes(Function source) {
    Attributes attributes = commonAttributes();
    if (source.attribute("noreturn") != null) attributes = attributes.with(Attribute.NO_RETURN);
    if (source.attribute("noinline") != null) return attributes.with(Attribute.NO_INLINE);
    if (source.target == Function.Target.KERNEL) return attributes;
    if (source.attribute("always_inline") != null) return attributes.with(Attribute.ALWAYS_INLINE);
    return source.linkage == gpucc.sema.model.Linkage.INLINE
        ? attributes.with(Attribute.INLINE_HINT)
        : attributes;
  }

  /** What is known of the address that a reference holds. */
  static Attributes referenceTo(Type referent) {
    Attributes attributes = Attributes.of(Attribute.NON_NULL);
    Type element = referent.innermostElement().unqualified();
    if (element instanceof FunctionType
        || (element instanceof ClassType record && !record.isComplete)) {
      return attributes;
    }
    long bytes =
        element instanceof ClassType record
            ? Layouts.of(record).nonVirtualSize()
            : Layouts.sizeOf(element);
    attributes = attributes.with(Attribute.ALIGN, Place.alignmentOfPointee(referent));
    return bytes == 0 ? attributes : attributes.with(Attribute.DEREFERENCEABLE, bytes);
  }

  void emitPending() {
    while (!pending.isEmpty()) {
      Pending next = pending.remove();
      FunctionBody body = context.unit.body(next.source());
      if (body != null) {
        new FunctionEmitter(context, next.source(), next.target(), next.isForBase()).emit(body);
      }
    }
  }
}
