package gpucc.sema.builtin;

import gpucc.sema.model.ArrayType;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.Type;
import gpucc.sema.model.VectorType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of the table of builtins.
 *
 * @param family the name without the suffix that chose {@code floating}
 * @param intrinsic the LLVM intrinsic that it calls, without {@code llvm.}, or empty
 */
public record Builtin(
    String family, Primitive floating, String result, List<String> parameters, String intrinsic) {

  /** The builtin's type in a call with arguments of these types; null if they cannot fit. */
  public @Nullable FunctionType typeFor(List<Type> argumentTypes) {
    boolean variadic = !parameters.isEmpty() && parameters.getLast().equals("...");
    int count = parameters.size() - (variadic ? 1 : 0);
    if (variadic ? argumentTypes.size() < count : argumentTypes.size() != count) return null;
    Type first = count == 0 ? Primitive.VOID : decayed(argumentTypes.getFirst());
    List<Type> types = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String spelling = parameters.get(i);
      Type type = spelling.equals("_") ? decayed(argumentTypes.get(i)) : type(spelling, first);
      if (type == null) return null;
      // As in clang, any vector of the right size converts to a parameter of a fixed type.
      types.add(
          type instanceof VectorType vector && !spelling.matches("[_TED]")
              ? new VectorType(vector.element(), vector.length(), false)
              : type);
    }
    Type resultType = type(result, first);
    if (resultType == null) return null;
    return new FunctionType(resultType, types, variadic, 0, FunctionType.RefQualifier.NONE);
  }

  public boolean callsLibrary() {
    return intrinsic.equals("library");
  }

  public boolean isHint() {
    return intrinsic.equals("hint");
  }

  /** The GCN assembly that it stands for, or null. */
  public @Nullable String assembly() {
    return intrinsic.startsWith("gcn ") ? intrinsic.substring("gcn ".length()) : null;
  }

  public boolean needsConstant(int argument) {
    return argument < parameters.size() && parameters.get(argument).startsWith("#");
  }

  private static Type decayed(Type type) {
    Type object = type.nonReference();
    if (object instanceof ArrayType array) return new PointerType(array.element());
    return object instanceof FunctionType ? new PointerType(object) : object.unqualified();
  }

  private @Nullable Type type(String spelling, Type first) {
    if (spelling.startsWith("#")) return type(spelling.substring(1), first);
    if (spelling.endsWith("*")) {
      Type pointee = type(spelling.substring(0, spelling.length() - 1), first);
      return pointee == null ? null : new PointerType(pointee);
    }
    return switch (spelling) {
      case "T" -> first.isScalar() || first instanceof VectorType ? first : null;
      case "E", "D" -> {
        if (!first.isPointer()) yield null;
        Type element = first.pointee().unqualified();
        if (spelling.equals("D") && element.isPointer()) yield Primitive.PTRDIFF;
        yield element.isScalar() || element instanceof VectorType ? element : null;
      }
      case "F" -> floating;
      case "void" -> Primitive.VOID;
      case "cvoid" -> Primitive.VOID.qualified(Qualifier.CONST);
      case "string" -> new PointerType(Primitive.CHAR.qualified(Qualifier.CONST));
      case "bool" -> Primitive.BOOL;
      case "uchar" -> Primitive.UNSIGNED_CHAR;
      case "short" -> Primitive.SHORT;
      case "ushort" -> Primitive.UNSIGNED_SHORT;
      case "int" -> Primitive.INT;
      case "uint" -> Primitive.UNSIGNED_INT;
      case "long" -> Primitive.LONG;
      case "ulong" -> Primitive.UNSIGNED_LONG;
      case "llong" -> Primitive.LONG_LONG;
      case "ullong" -> Primitive.UNSIGNED_LONG_LONG;
      case "cullong" -> Primitive.UNSIGNED_LONG_LONG.qualified(Qualifier.CONST);
      case "float" -> Primitive.FLOAT;
      case "double" -> Primitive.DOUBLE;
      case "half" -> Primitive.HALF;
      case "bfloat" -> Primitive.BFLOAT16;
      default -> {
        int digits = spelling.length();
        while (Character.isDigit(spelling.charAt(digits - 1))) digits--;
        if (digits == spelling.length()
            || !(type(spelling.substring(0, digits), first) instanceof Primitive element)) {
          throw new IllegalStateException("unknown type in a builtin: " + spelling);
        }
        yield new VectorType(element, Integer.parseInt(spelling.substring(digits)), true);
      }
    };
  }
}
