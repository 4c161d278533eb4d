package gpucc.irgen;

import gpucc.frontend.source.Span;
import gpucc.ir.Attribute;
import gpucc.ir.Attributes;
import gpucc.ir.Linkage;
import gpucc.ir.Visibility;
import gpucc.sema.abi.Layouts;
import gpucc.sema.abi.Mangler;
import gpucc.sema.abi.Subobject;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.tree.FunctionBody;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The module's functions: each is declared when first named, and defined from a queue. */
final class Functions {
  private final ModuleContext context;
  private final IdentityHashMap<Function, gpucc.ir.Function> declared = new IdentityHashMap<>();
  private final ArrayDeque<Pending> pending = new ArrayDeque<>();

  private record Pending(Function source, gpucc.ir.Function target, @Nullable BasePart part) {}

  /**
   * A base that has virtual bases, inside a complete object of class {@code whole}. Where those lie
   * depends on the whole, so each such place gets its own constructors and destructor.
   */
  record BasePart(ClassType whole, Subobject subobject) {
    String suffix() {
      return ".in." + Mangler.mangleType(whole) + "." + subobject.offset();
    }
  }

  Functions(ModuleContext context) {
    this.context = context;
  }

  void addKernel(Roots.Kernel root) {
    Function source = root.function();
    if (context.module.global(root.symbol()) != null) return;
    gpucc.ir.Function kernel = Kernels.declare(context, source, root.symbol());
    declared.put(source, kernel);
    pending.add(new Pending(source, kernel, null));
  }

  gpucc.ir.Function get(Function source, Span use) {
    gpucc.ir.Function known = declared.get(source);
    if (known != null && !known.isKernel()) return known;
    if (source.target == Function.Target.KERNEL) {
      // OpenCL may call a kernel as a function.
      return variant(source, Mangler.mangle(source) + ".body", null, use);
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
            : declare(source, context.module.uniqueName(symbol), null, use);
    declared.put(source, function);
    return function;
  }

  /** A constructor or destructor for a base subobject, or else for a complete object. */
  gpucc.ir.Function structor(Function source, @Nullable BasePart part, Span use) {
    return part == null
        ? get(source, use)
        : variant(source, Mangler.mangle(source) + part.suffix(), part, use);
  }

  private gpucc.ir.Function variant(
      Function source, String symbol, @Nullable BasePart part, Span use) {
    gpucc.ir.Function function = context.module.function(symbol);
    if (function != null) return function;
    function = declare(source, symbol, part, use);
    if (source.isDefined()) function.setLinkage(Linkage.INTERNAL);
    return function;
  }

  private gpucc.ir.Function declare(
      Function source, String symbol, @Nullable BasePart part, Span use) {
    gpucc.ir.Function function =
        context.module.addFunction(symbol, CallShape.signature(source.type, source.hasThis()));
    function.setAttributes(attributes(source));
    if (source.type.result() instanceof ReferenceType reference) {
      function.setReturnAttributes(referenceTo(reference.referent()));
    }
    if (source.isDefined()) {
      function.setLinkage(context.linkageOf(source, source.linkage));
      function.setLocation(ModuleContext.location(source.span));
      pending.add(new Pending(source, function, part));
    } else {
      function.setLocation(ModuleContext.location(use));
    }
    if (!function.linkage().isLocal()) function.setVisibility(Visibility.HIDDEN);
    return function;
  }

  Attributes attributes(Function source) {
    Attributes attributes = Attributes.of(Attribute.CONVERGENT, Attribute.NO_UNWIND);
    if (context.options.flushDenormals()) {
      attributes = attributes.with("denormal-fp-math-f32", "preserve-sign,preserve-sign");
    }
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
        new FunctionEmitter(context, next.source(), next.target(), next.part()).emit(body);
      }
    }
  }
}
