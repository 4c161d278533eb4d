package gpucc.sema.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Spells types and names for diagnostics, the way clang does. */
public final class TypePrinter {
  private static final int MAX_ARGUMENTS_LENGTH = 1000;

  private TypePrinter() {}

  public static String print(Type type) {
    return print(type, "");
  }

  /** A function without its result type. */
  public static String signature(Function function) {
    return function + parameters(function.type);
  }

  public static String declaration(Function function) {
    return print(function.type, function.toString());
  }

  /** Spells a declaration of {@code inner}, which is built from the name outwards. */
  private static String print(Type type, String inner) {
    String qualifiers = type instanceof QualifiedType ? qualifiers(type.qualifiers()) : "";
    return switch (type.unqualified()) {
      case PointerType pointer -> indirect(pointer.pointee(), "*" + qualifiers, inner);
      case ReferenceType reference ->
          indirect(reference.referent(), reference.isRvalue() ? "&&" : "&", inner);
      case MemberPointerType pointer ->
          indirect(pointer.member(), print(pointer.owner()) + "::*" + qualifiers, inner);
      case ArrayType array ->
          print(array.element(), inner + "[" + (array.length() < 0 ? "" : array.length()) + "]");
      case FunctionType function -> print(function.result(), inner + parameters(function));
      case VectorType vector -> leaf(qualifiers, vector(vector), inner);
      case DependentType dependent -> leaf(qualifiers, dependent(dependent), inner);
      case Primitive _, ClassType _, EnumType _, QualifiedType _ ->
          leaf(qualifiers, type.unqualified().toString(), inner);
    };
  }

  /** An extended vector has its name in OpenCL C. */
  private static String vector(VectorType type) {
    Primitive element = type.element();
    if (!type.extended()) {
      return element + " __attribute__((vector_size(" + type.length() * element.bytes() + ")))";
    }
    return openClName(element) + type.length();
  }

  public static String openClName(Primitive type) {
    return type == Primitive.HALF
        ? "half"
        : type.toString().replace("unsigned ", "u").replace("signed ", "");
  }

  private static String indirect(Type target, String operator, String inner) {
    boolean needsSpace =
        !inner.isEmpty() && Character.isLetter(operator.charAt(operator.length() - 1));
    String text = operator + (needsSpace ? " " : "") + inner;
    return print(
        target,
        target instanceof ArrayType || target instanceof FunctionType ? "(" + text + ")" : text);
  }

  private static String leaf(String qualifiers, String name, String inner) {
    String text = qualifiers.isEmpty() ? name : qualifiers + " " + name;
    return inner.isEmpty() || inner.startsWith("[") ? text + inner : text + " " + inner;
  }

  private static String parameters(FunctionType function) {
    List<String> parts = new ArrayList<>();
    for (Type parameter : function.parameters()) parts.add(print(parameter));
    if (function.variadic()) parts.add("...");
    String qualifiers = qualifiers(function.thisQualifiers());
    return "("
        + String.join(", ", parts)
        + ")"
        + (qualifiers.isEmpty() ? "" : " " + qualifiers)
        + (function.isNoexcept() ? " noexcept" : "");
  }

  private static String qualifiers(int bits) {
    List<String> words = new ArrayList<>();
    if ((bits & Qualifier.CONST) != 0) words.add("const");
    if ((bits & Qualifier.VOLATILE) != 0) words.add("volatile");
    if ((bits & Qualifier.RESTRICT) != 0) words.add("__restrict");
    AddressSpace space = AddressSpace.of(bits);
    if (space != AddressSpace.DEFAULT) words.add("__" + space.name().toLowerCase(Locale.ROOT));
    return String.join(" ", words);
  }

  private static String dependent(DependentType type) {
    return switch (type) {
      case DependentType.Parameter parameter -> "T" + parameter.index();
      case DependentType.Specialization(var template, var arguments) ->
          print(template) + arguments(arguments);
      case DependentType.Member(Type qualifier, String name, var arguments) ->
          print(new Term.Unresolved(new TemplateArg.OfType(qualifier), name, arguments));
      case DependentType.Array(Type element, var length) ->
          print(element) + "[" + print(length) + "]";
      case DependentType.Expansion(Type pattern) -> print(pattern) + "...";
      case DependentType.Opaque(Term term) -> print(term);
      case DependentType.Deduced(Template template) -> template.toString();
      case DependentType.Placeholder _ -> "auto";
    };
  }

  public static String print(TemplateArg argument) {
    return switch (argument) {
      case TemplateArg.OfType(Type type) -> print(type);
      case TemplateArg.Value(Type type, long bits) when type.isFloating() ->
          Double.toString(Double.longBitsToDouble(bits));
      case TemplateArg.Value(Type type, long value) ->
          type.is(Primitive.BOOL)
              ? String.valueOf(value != 0)
              : type.isSigned() ? Long.toString(value) : Long.toUnsignedString(value);
      case TemplateArg.Address(_, Entity entity) -> "&" + entity;
      case TemplateArg.OfTemplate(Template template) -> template.toString();
      case TemplateArg.Pack(var elements) -> list(elements);
      case TemplateArg.Parameter parameter -> "T" + parameter.index();
      case TemplateArg.Expansion(var pattern) -> print(pattern) + "...";
      case TemplateArg.Opaque(Term term) -> print(term);
      case TemplateArg.Compound(Type type, var parts) ->
          (type.isClass() ? print(type) : "") + "{" + list(parts) + "}";
    };
  }

  private static String print(Term term) {
    return switch (term) {
      case Term.Argument(TemplateArg value) -> print(value);
      case Term.FunctionParameter(int index, _) -> "parameter" + index;
      case Term.Spelled(String text) -> text;
      case Term.Unresolved(Meaning qualifier, String name, var arguments) ->
          (qualifier instanceof TemplateArg type
                  ? print(type) + "::"
                  : qualifier instanceof Entity it && it.parent != null ? it + "::" : "")
              + name
              + (arguments == null ? "" : arguments(arguments));
      case Term.Operation(_, String spelling, List<Term> operands, _) -> {
        List<String> parts = new ArrayList<>();
        for (Term operand : operands) parts.add(print(operand));
        boolean isInfix =
            parts.size() == 2 && !spelling.isEmpty() && !Character.isLetter(spelling.charAt(0));
        yield (isInfix ? "" : spelling)
            + "("
            + String.join(isInfix ? " " + spelling + " " : ", ", parts)
            + ")";
      }
    };
  }

  public static String arguments(List<TemplateArg> arguments) {
    return "<" + list(arguments) + ">";
  }

  private static String list(List<TemplateArg> arguments) {
    List<String> parts = new ArrayList<>();
    for (TemplateArg argument : arguments) {
      String text = print(argument);
      if (!text.isEmpty()) parts.add(text);
    }
    return String.join(", ", parts);
  }

  static String qualifiedName(Entity entity) {
    String name = entity.name;
    if (name.isEmpty() && entity.parent != null) {
      name = entity instanceof ClassType type && type.isClosure ? "(lambda)" : "(anonymous)";
    }
    if (entity instanceof Function function && function.kind == Function.Kind.CONVERSION) {
      name = "operator " + function.type.result();
    }
    if (entity.template != null) name += argumentsOf(entity);
    Entity parent = entity.parent;
    return parent == null || parent.parent == null || parent instanceof Function
        ? name
        : qualifiedName(parent) + "::" + name;
  }

  /**
   * Nested arguments can double at each level, so a long list is cut, and a hash keeps it distinct.
   */
  private static String argumentsOf(Entity specialization) {
    if (specialization.printedArguments.isEmpty()) {
      String text = arguments(specialization.templateArguments);
      specialization.printedArguments =
          text.length() <= MAX_ARGUMENTS_LENGTH
              ? text
              : text.substring(0, MAX_ARGUMENTS_LENGTH)
                  + "... #"
                  + Integer.toHexString(text.hashCode())
                  + ">";
    }
    return specialization.printedArguments;
  }
}
