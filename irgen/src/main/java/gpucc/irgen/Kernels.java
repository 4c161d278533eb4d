package gpucc.irgen;

import static gpucc.ir.Type.CONSTANT_PTR;
import static gpucc.ir.Type.GLOBAL_PTR;
import static gpucc.ir.Type.PTR;

import gpucc.ir.Attribute;
import gpucc.ir.Attributes;
import gpucc.ir.CallingConvention;
import gpucc.ir.Linkage;
import gpucc.ir.Metadata;
import gpucc.ir.Signature;
import gpucc.ir.Visibility;
import gpucc.sema.Language;
import gpucc.sema.abi.Layouts;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import java.util.ArrayList;
import java.util.List;

/** Declares kernels: their parameters as the runtime passes them, and their launch bounds. */
final class Kernels {
  private static final int MAX_THREADS = 1024;
  private static final int OPENCL_DEFAULT_THREADS = 256;

  private Kernels() {}

  static gpucc.ir.Function declare(ModuleContext context, Function source, String symbol) {
    List<Type> types = source.type.parameters();
    List<gpucc.ir.Type> parameters = new ArrayList<>();
    for (Type type : types) {
      parameters.add(parameterType(type));
      if (holdsLongDouble(type.isPointer() ? type.pointee() : type)) {
        context.diagnostics.report(source.span, IrgenMessage.LONG_DOUBLE_SHARED, type);
      }
    }
    if (isForPlatform(context)) parameters.addAll(OpenClSignature.RANGE);
    gpucc.ir.Function kernel =
        context.module.addFunction(symbol, new Signature(gpucc.ir.Type.VOID, parameters, false));
    kernel.setConvention(CallingConvention.KERNEL);
    kernel.setVisibility(Visibility.PROTECTED);
    kernel.setLocation(ModuleContext.location(source.span));
    if (source.linkage == gpucc.sema.model.Linkage.INLINE && context.options.relocatable()) {
      kernel.setLinkage(Linkage.WEAK_ODR);
    }
    for (int i = 0; i < types.size(); i++) {
      Type type = types.get(i);
      if (!type.isClass()) continue;
      kernel
          .argument(i)
          .setAttributes(
              Attributes.NONE
                  .with(Attribute.BY_REF, IrTypes.storage(type))
                  .with(Attribute.ALIGN, Layouts.alignOf(type)));
    }
    kernel.setAttributes(launchAttributes(context, source, kernel));
    return kernel;
  }

  private static boolean isForPlatform(ModuleContext context) {
    return context.isOpenCl() && context.options.openCl().isForPlatform();
  }

  /** The host can only pass pointers to global memory, which spares the code flat accesses. */
  private static gpucc.ir.Type parameterType(Type type) {
    if (type.isClass()) return CONSTANT_PTR;
    gpucc.ir.Type plain = IrTypes.memory(type);
    boolean isData = type.isPointer() && !(type.pointee() instanceof FunctionType);
    return isData && plain.equals(PTR) ? GLOBAL_PTR : plain;
  }

  static boolean holdsLongDouble(Type type) {
    Type element = type.innermostElement().unqualified();
    if (!(element instanceof ClassType record)) return element == Primitive.LONG_DOUBLE;
    if (!record.isComplete || record.isUnion || Layouts.alignOf(record) < 16) return false;
    for (ClassType.Base base : record.bases) {
      if (holdsLongDouble(base.type())) {
        return true;
      }
    }
    for (Field field : record.fields) {
      if (holdsLongDouble(field.type)) {
        return true;
      }
    }
    return false;
  }

  private static Attributes launchAttributes(
      ModuleContext context, Function source, gpucc.ir.Function kernel) {
    boolean isUniform = context.unit.language() != Language.OPENCL_2_0 || isForPlatform(context);
    Attributes attributes =
        context
            .functions
            .attributes(source)
            .with(Attribute.NO_RECURSE)
            .with("uniform-work-group-size", String.valueOf(isUniform));
    if (isForPlatform(context)) {
      attributes = attributes.with(gpucc.ir.Function.PLAIN_ARGUMENTS, "true");
    }
    long fewest = 1;
    long most =
        switch (context.unit.language()) {
          case CUDA -> MAX_THREADS;
          case HIP -> context.options.maxThreads();
          case OPENCL_1_2, OPENCL_2_0 -> OPENCL_DEFAULT_THREADS;
        };
    List<Long> bounds = arguments(source, "launch_bounds");
    if (!bounds.isEmpty() && bounds.getFirst() != 0) {
      most = Math.min(MAX_THREADS, bounds.getFirst());
    }
    List<Long> range = arguments(source, "amdgpu_flat_work_group_size");
    if (range.size() == 2 && range.getLast() != 0) {
      fewest = range.getFirst();
      most = range.getLast();
    }
    List<Long> exact = arguments(source, gpucc.ir.Function.REQUIRED_WORK_GROUP_SIZE);
    if (exact.size() == 3) {
      kernel
          .metadata()
          .put(
              gpucc.ir.Function.REQUIRED_WORK_GROUP_SIZE,
              Metadata.numbers(exact.get(0), exact.get(1), exact.get(2)));
      most = exact.get(0) * exact.get(1) * exact.get(2);
      fewest = most;
    }
    List<Long> hint = arguments(source, "work_group_size_hint");
    if (hint.size() == 3) {
      kernel
          .metadata()
          .put("work_group_size_hint", Metadata.numbers(hint.get(0), hint.get(1), hint.get(2)));
    }
    if (fewest < 1 || most < fewest || most > MAX_THREADS) {
      context.diagnostics.report(source.span, IrgenMessage.BAD_LAUNCH_BOUNDS, most);
    }
    // CUDA's second bound counts blocks on an NVIDIA multiprocessor, and says nothing here.
    List<Long> waves = arguments(source, "amdgpu_waves_per_eu");
    if (waves.isEmpty() && bounds.size() > 1 && context.unit.language() == Language.HIP) {
      waves = bounds.subList(1, 2);
    }
    if (!waves.isEmpty() && waves.getFirst() > 0) {
      attributes =
          attributes.with(
              "amdgpu-waves-per-eu",
              waves.getFirst() + (waves.size() > 1 ? "," + waves.get(1) : ""));
    }
    return attributes.with(gpucc.ir.Function.FLAT_WORK_GROUP_SIZE, fewest + "," + most);
  }

  private static List<Long> arguments(Function source, String attributeName) {
    Function.Attribute attribute = source.attribute(attributeName);
    return attribute == null ? List.of() : attribute.arguments();
  }
}
