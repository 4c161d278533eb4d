package gpucc.irgen;

import gpucc.ir.Argument;
import gpucc.ir.Attribute;
import gpucc.ir.Metadata;
import gpucc.sema.model.AddressSpace;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.model.TypePrinter;
import gpucc.sema.model.Variable;
import gpucc.sema.model.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The metadata from which an OpenCL runtime learns about a kernel's arguments. */
final class OpenClKernels {
  private static final String HANDLE_PREFIX = "__opencl_";

  private OpenClKernels() {}

  static void describeModule(ModuleContext context) {
    int version = context.options.openCl().version();
    context
        .module
        .metadata()
        .put("opencl.ocl.version", List.of(Metadata.numbers(version / 100, version / 10 % 10)));
  }

  static void describeArguments(
      ModuleContext context, gpucc.ir.Function kernel, List<Variable> parameters) {
    long[] spaces = new long[parameters.size()];
    List<String> accesses = new ArrayList<>();
    List<String> types = new ArrayList<>();
    List<String> baseTypes = new ArrayList<>();
    List<String> qualifiers = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < spaces.length; i++) {
      Variable parameter = parameters.get(i);
      Type type = parameter.type;
      String handle = handleName(type);
      boolean isImage = handle.startsWith("image");
      boolean isPointer = type.isPointer() && handle.isEmpty();
      String baseType = handle.isEmpty() ? spelling(type) : handle;
      spaces[i] =
          number(
              isImage
                  ? AddressSpace.GLOBAL
                  : isPointer ? type.pointee().addressSpace() : AddressSpace.PRIVATE);
      accesses.add(!isImage ? "none" : parameter.access.isEmpty() ? "read_only" : parameter.access);
      types.add(parameter.typedefSpelling.isEmpty() ? baseType : parameter.typedefSpelling);
      baseTypes.add(baseType);
      qualifiers.add(isPointer ? qualifiers(type) : "");
      names.add(parameter.name);
      if (isPointer && !type.pointee().isVoid()) {
        Argument argument = kernel.argument(i);
        argument.setAttributes(
            argument.attributes().with(Attribute.ALIGN, Place.alignmentOfPointee(type.pointee())));
      }
    }
    Map<String, Metadata.Node> metadata = kernel.metadata();
    metadata.put("kernel_arg_addr_space", Metadata.numbers(spaces));
    metadata.put("kernel_arg_access_qual", Metadata.texts(accesses));
    metadata.put("kernel_arg_type", Metadata.texts(types));
    metadata.put("kernel_arg_base_type", Metadata.texts(baseTypes));
    metadata.put("kernel_arg_type_qual", Metadata.texts(qualifiers));
    if (context.options.openCl().argumentNames()) {
      metadata.put("kernel_arg_name", Metadata.texts(names));
    }
  }

  /** The name of an image or sampler type, or "". They are pointers and an enumeration. */
  private static String handleName(Type type) {
    String name =
        type.isPointer() && type.pointee().unqualified() instanceof ClassType image
            ? image.name
            : type.unqualified() instanceof EnumType sampler ? sampler.name : "";
    return name.startsWith(HANDLE_PREFIX) ? name.substring(HANDLE_PREFIX.length()) : "";
  }

  /** OpenCL's own numbering, whatever the target's. */
  private static int number(AddressSpace space) {
    return switch (space) {
      case DEFAULT, PRIVATE -> 0;
      case GLOBAL -> 1;
      case CONSTANT -> 2;
      case LOCAL -> 3;
      case GENERIC -> 4;
    };
  }

  private static String qualifiers(Type pointer) {
    Type pointee = pointer.pointee();
    List<String> words = new ArrayList<>();
    if (pointer.isRestrict()) words.add("restrict");
    if (pointee.isConst() || pointee.addressSpace() == AddressSpace.CONSTANT) words.add("const");
    if (pointee.isVolatile()) words.add("volatile");
    return String.join(" ", words);
  }

  private static String spelling(Type type) {
    return switch (type.withoutQualifiers()) {
      case PointerType pointer -> spelling(pointer.pointee()) + "*";
      case VectorType vector -> spelling(vector.element()) + vector.length();
      case ClassType record -> (record.isUnion ? "union " : "struct ") + record.name;
      case EnumType enumeration -> "enum " + enumeration.name;
      case Primitive primitive -> TypePrinter.openClName(primitive);
      case Type other -> other.toString();
    };
  }
}
