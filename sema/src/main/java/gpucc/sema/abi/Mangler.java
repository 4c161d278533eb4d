package gpucc.sema.abi;

import gpucc.sema.constant.FloatFormats;
import gpucc.sema.model.AddressSpace;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Linkage;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.Namespace;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.QualifiedType;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Term;
import gpucc.sema.model.Type;
import gpucc.sema.model.TypePrinter;
import gpucc.sema.model.Variable;
import gpucc.sema.model.VectorType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives functions and variables the symbols that g++ gives them. What the ABI has no form for, such
 * as a lambda in a signature, becomes a vendor extension named by a hash.
 */
public final class Mangler {
  /** What marks a symbol that differs from g++'s. */
  public static final String EXTENSION = "__gpucc_hash_";

  private final StringBuilder out = new StringBuilder();
  private final Map<Object, Integer> substitutions = new HashMap<>();
  private boolean namesInternalEntity;
  private boolean isInParameters;

  private Mangler() {}

  /** The symbol of a function; for a constructor or destructor, that for complete objects. */
  public static String mangle(Function function) {
    if (function.assemblyName != null) return function.assemblyName;
    if (function.isExternC) return function.name;
    Mangler mangler = new Mangler();
    mangler.encoding(function);
    return "_Z" + mangler.out;
  }

  public static String mangle(Variable variable) {
    boolean isPlain =
        isGlobal(variable.parent) && variable.template == null && !hasStaticMark(variable);
    boolean isLocalExtern = variable.parent instanceof Function && !variable.isDefined;
    if (variable.isExternC || isPlain || isLocalExtern) return variable.name;
    Mangler mangler = new Mangler();
    mangler.name(variable);
    return "_Z" + mangler.out;
  }

  /** A type as it appears in a symbol. */
  public static String mangleType(Type type) {
    Mangler mangler = new Mangler();
    mangler.type(type);
    return mangler.out.toString();
  }

  /** Whether the symbol mentions something that only this file can name. */
  public static boolean isFileLocal(Entity entity) {
    Mangler mangler = new Mangler();
    mangler.name(entity);
    return mangler.namesInternalEntity;
  }

  private void encoding(Function function) {
    name(function);
    if (function.isExternC) return;
    FunctionType signature =
        function.template == null ? function.type : function.template.pattern();
    boolean isOrdinary =
        function.kind == Function.Kind.FREE || function.kind == Function.Kind.METHOD;
    if (function.template != null && isOrdinary) type(signature.result());
    parameters(signature.parameters(), signature.variadic());
  }

  private void parameters(List<Type> parameters, boolean variadic) {
    boolean outer = isInParameters;
    isInParameters = true;
    for (Type parameter : parameters) type(parameter);
    isInParameters = outer;
    if (variadic) out.append('z');
    else if (parameters.isEmpty()) {
      out.append('v');
    }
  }

  private void name(Entity entity) {
    Entity outermost = entity;
    while (outermost.parent != null && !(outermost.parent instanceof Function)) {
      outermost = outermost.parent;
    }
    if (outermost.parent instanceof Function enclosing) {
      out.append('Z');
      encoding(enclosing);
      out.append('E');
    }
    boolean nested = !isUnscoped(entity);
    if (nested) out.append('N');
    if (entity instanceof Function function) thisQualifiers(function.type);
    components(entity);
    if (nested) out.append('E');
    if (outermost.parent != null
        && !outermost.name.isEmpty()
        && !isClosure(outermost)
        && outermost.discriminator > 0) {
      int number = outermost.discriminator - 1;
      out.append(number < 10 ? "_" + number : "__" + number + "_");
    }
  }

  private void thisQualifiers(FunctionType type) {
    qualifiers(type.thisQualifiers());
    out.append(referenceQualifier(type));
  }

  private static String referenceQualifier(FunctionType type) {
    return switch (type.refQualifier()) {
      case NONE -> "";
      case LVALUE -> "R";
      case RVALUE -> "O";
    };
  }

  /** Writes an entity after its scopes, without making it a substitution. */
  private void components(Entity entity) {
    Template template = entity.template;
    if (template == null || !substitute(template)) {
      prefix(entity.parent);
      unqualifiedName(entity);
      if (template != null) remember(template);
    }
    if (template != null) arguments(entity.templateArguments);
  }

  private void prefix(@Nullable Entity scope) {
    if (scope == null || isGlobal(scope) || scope instanceof Function) return;
    if (isStd(scope)) {
      out.append("St");
    } else if (!substitute(scope)) {
      components(scope);
      remember(scope);
    }
  }

  private void unqualifiedName(Entity entity) {
    if (hasStaticMark(entity)) {
      out.append('L');
      namesInternalEntity = true;
    }
    if (entity instanceof Function function) {
      functionName(function);
    } else if (entity instanceof ClassType closure && closure.isClosure) {
      out.append("Ul");
      parameters(closure.closureParameters, false);
      out.append('E');
      index(closure.discriminator);
      namesInternalEntity |= closure.parent instanceof Namespace;
    } else if (!entity.name.isEmpty()) {
      sourceName(entity.name);
    } else if (entity instanceof Namespace) {
      sourceName("_GLOBAL__N_1");
      namesInternalEntity = true;
    } else {
      out.append("Ut");
      index(entity.discriminator);
      namesInternalEntity |= entity.parent instanceof Namespace;
    }
  }

  private void functionName(Function function) {
    switch (function.kind) {
      case CONSTRUCTOR -> out.append("C1");
      case DESTRUCTOR -> out.append("D1");
      case CONVERSION -> {
        out.append("cv");
        type((function.template == null ? function.type : function.template.pattern()).result());
      }
      case FREE, METHOD -> {
        String spelling =
            function.name.startsWith("operator")
                ? function.name.substring("operator".length())
                : "";
        int operands = function.type.parameters().size() + (function.hasThis() ? 1 : 0);
        boolean isWord = !spelling.isEmpty() && Character.isLetter(spelling.charAt(0));
        String code = isWord ? null : Operators.code(spelling.strip(), operands == 1);
        if (code != null) {
          out.append(code);
        } else if (spelling.strip().startsWith("\"\"")) {
          out.append("li");
          sourceName(spelling.strip().substring(2).strip());
        } else {
          sourceName(function.name);
        }
      }
    }
  }

  private void type(Type type) {
    if (type instanceof Primitive primitive) {
      out.append(code(primitive));
    } else if (type instanceof DependentType.Placeholder placeholder) {
      out.append(placeholder == DependentType.Placeholder.AUTO ? "Da" : "Dc");
    } else if (!substitute(type)) {
      compoundType(type);
      remember(type);
    }
  }

  private void compoundType(Type type) {
    switch (type) {
      case QualifiedType qualified -> {
        qualifiers(qualified.qualifiers());
        type(qualified.type());
      }
      case PointerType pointer -> prefixed("P", pointer.pointee());
      case ReferenceType reference ->
          prefixed(reference.isRvalue() ? "O" : "R", reference.referent());
      case ArrayType array ->
          prefixed("A" + (array.length() < 0 ? "" : array.length()) + "_", array.element());
      case VectorType vector -> prefixed("Dv" + vector.length() + "_", vector.element());
      case FunctionType function -> functionType(function);
      case MemberPointerType pointer -> {
        prefixed("M", pointer.owner());
        if (pointer.member() instanceof FunctionType function) {
          // A member function's type differs from all others, so it is never substituted.
          functionType(function);
          remember(new Object());
        } else {
          type(pointer.member());
        }
      }
      case ClassType record -> name(record);
      case EnumType enumeration -> name(enumeration);
      case DependentType dependent -> dependentType(dependent);
      case Primitive _ -> type(type);
    }
  }

  private void prefixed(String prefix, Type type) {
    out.append(prefix);
    type(type);
  }

  private void functionType(FunctionType function) {
    qualifiers(function.thisQualifiers());
    prefixed(function.isNoexcept() ? "DoF" : "F", function.result());
    parameters(function.parameters(), function.variadic());
    out.append(referenceQualifier(function)).append('E');
  }

  private void dependentType(DependentType type) {
    switch (type) {
      case DependentType.Parameter parameter -> templateParameter(parameter.index());
      case DependentType.Expansion expansion -> prefixed("Dp", expansion.pattern());
      case DependentType.Array array -> {
        out.append('A');
        expression(array.length());
        prefixed("_", array.element());
      }
      case DependentType.Specialization _, DependentType.Member _ -> {
        boolean nested =
            !(type instanceof DependentType.Specialization(TemplateArg template, _))
                || (template instanceof TemplateArg.OfTemplate(Template known)
                    && !isUnscoped(known));
        if (nested) out.append('N');
        dependentComponents(type);
        if (nested) out.append('E');
      }
      case DependentType.Opaque(Term.Operation decltype) when decltype.code().startsWith("D") ->
          term(decltype);
      case DependentType.Opaque _ -> vendorExtension(TypePrinter.print(type));
      case DependentType.Placeholder _, DependentType.Deduced _ -> type(type);
    }
  }

  private void dependentComponents(Type type) {
    if (type instanceof DependentType.Member(Type qualifier, String name, var given)) {
      if (qualifier instanceof Entity scope) {
        prefix(scope);
      } else if (!substitute(qualifier)) {
        dependentComponents(qualifier);
        remember(qualifier);
      }
      sourceName(name);
      if (given != null) {
        remember(new DependentType.Member(qualifier, name, null));
        arguments(given);
      }
    } else if (type
        instanceof
        DependentType.Specialization(TemplateArg template, List<TemplateArg> arguments)) {
      if (template instanceof TemplateArg.OfTemplate(Template known)) prefix(known);
      else if (template instanceof TemplateArg.Parameter(int index, boolean isPack)) {
        type(new DependentType.Parameter(index, isPack));
      } else {
        argument(template);
      }
      arguments(
          template instanceof TemplateArg.OfTemplate(Template known)
              ? packed(arguments, known.packIndex())
              : arguments);
    } else {
      compoundType(type);
    }
  }

  /** A pattern lists the arguments of a parameter pack among the others. */
  private static List<TemplateArg> packed(List<TemplateArg> arguments, int packIndex) {
    if (packIndex < 0 || packIndex > arguments.size()) return arguments;
    List<TemplateArg> grouped = new ArrayList<>(arguments.subList(0, packIndex));
    grouped.add(new TemplateArg.Pack(arguments.subList(packIndex, arguments.size())));
    return grouped;
  }

  private void arguments(List<TemplateArg> arguments) {
    out.append('I');
    for (TemplateArg argument : arguments) argument(argument);
    out.append('E');
  }

  private void argument(TemplateArg argument) {
    switch (argument) {
      case TemplateArg.OfType(Type type) -> type(type);
      case TemplateArg.Value _ -> expression(argument);
      case TemplateArg.Opaque(Term.Argument(TemplateArg inner)) -> argument(inner);
      case TemplateArg.Address(ReferenceType _, Entity entity) -> external(entity);
      case TemplateArg.OfTemplate(Template template) -> {
        if (!substitute(template)) {
          name(template);
          remember(template);
        }
      }
      case TemplateArg.Pack(List<TemplateArg> elements) -> {
        out.append('J');
        for (TemplateArg element : elements) argument(element);
        out.append('E');
      }
      case TemplateArg.Expansion(TemplateArg.OfType(Type pattern)) ->
          type(new DependentType.Expansion(pattern));
      default -> {
        out.append('X');
        expression(argument);
        out.append('E');
      }
    }
  }

  private void expression(TemplateArg argument) {
    switch (argument) {
      case TemplateArg.Value(Type type, long value) -> {
        prefixed("L", type.unqualified());
        if (type.unqualified() instanceof Primitive real && real.isFloating()) {
          String digits =
              Long.toHexString(FloatFormats.toBits(real, Double.longBitsToDouble(value)));
          out.append("0".repeat(Math.max(0, 2 * real.bytes() - digits.length()))).append(digits);
        } else if (type.isSigned() && value < 0) {
          out.append('n').append(Long.toUnsignedString(-value));
        } else if (!type.is(Primitive.NULLPTR)) {
          out.append(Long.toUnsignedString(value));
        }
        out.append('E');
      }
      case TemplateArg.Compound(Type type, List<TemplateArg> parts) -> {
        prefixed("tl", type);
        int count = parts.size();
        while (count > 0 && isZero(parts.get(count - 1))) count--;
        for (TemplateArg part : parts.subList(0, count)) expression(part);
        out.append('E');
      }
      case TemplateArg.Opaque(Term term) -> term(term);
      case TemplateArg.OfType(Type type) -> type(type);
      case TemplateArg.Address(ReferenceType _, Entity entity) -> external(entity);
      case TemplateArg.Address(_, Entity entity) -> {
        out.append("ad");
        external(entity);
      }
      case TemplateArg.Parameter parameter -> templateParameter(parameter.index());
      case TemplateArg.Expansion(TemplateArg pattern) -> {
        out.append("sp");
        expression(pattern);
      }
      default -> {
        vendorExtension(TypePrinter.print(argument));
        out.append('E');
      }
    }
  }

  private static boolean isZero(TemplateArg argument) {
    return argument instanceof TemplateArg.Compound(_, var parts)
        ? parts.stream().allMatch(Mangler::isZero)
        : argument instanceof TemplateArg.Value(_, long value) && value == 0;
  }

  private void term(Term term) {
    switch (term) {
      case Term.Argument(TemplateArg value) -> expression(value);
      case Term.FunctionParameter(int index, int bits) -> {
        out.append(isInParameters ? "fL0p" : "fp");
        qualifiers(bits);
        index(index);
      }
      case Term.Unresolved(Meaning qualifier, String name, var arguments) -> {
        // g++ leaves a namespace out.
        if (qualifier instanceof TemplateArg.OfType(Type type)) prefixed("sr", type);
        if (qualifier instanceof Type type) prefixed("sr", type);
        String code =
            name.startsWith("operator")
                ? Operators.code(name.substring("operator".length()).strip(), false)
                : null;
        if (code == null) sourceName(name);
        else out.append("on").append(code);
        if (arguments != null) arguments(arguments);
      }
      case Term.Operation(String code, _, List<Term> operands, boolean isOpen) -> {
        out.append(code);
        for (Term operand : operands) term(operand);
        if (isOpen) out.append('E');
      }
      case Term.Spelled(String text) -> {
        vendorExtension(text);
        out.append('E');
      }
    }
  }

  private void external(Entity entity) {
    out.append("L_Z");
    if (entity instanceof Function function) encoding(function);
    else name(entity);
    out.append('E');
  }

  private void vendorExtension(String text) {
    out.append('u');
    sourceName(EXTENSION + Integer.toHexString(text.hashCode()));
  }

  private void templateParameter(int index) {
    out.append('T');
    index(index);
  }

  private void index(int index) {
    if (index > 0) out.append(index - 1);
    out.append('_');
  }

  private void qualifiers(int bits) {
    AddressSpace space = Primitive.INT.qualified(bits).addressSpace();
    if (space != AddressSpace.DEFAULT) {
      out.append('U');
      sourceName("CL" + space.name().toLowerCase(Locale.ROOT));
    }
    if ((bits & Qualifier.RESTRICT) != 0) out.append('r');
    if ((bits & Qualifier.VOLATILE) != 0) out.append('V');
    if ((bits & Qualifier.CONST) != 0) out.append('K');
  }

  private void sourceName(String identifier) {
    out.append(identifier.length()).append(identifier);
  }

  /** The ABI has fixed short forms for a few names of the library. */
  private static String abbreviation(Object key) {
    if (!(key instanceof Template template) || template.parent == null || !isStd(template.parent)) {
      return "";
    }
    return template.name.equals("allocator")
        ? "Sa"
        : template.name.equals("basic_string") ? "Sb" : "";
  }

  private boolean substitute(Object key) {
    String fixed = abbreviation(key);
    out.append(fixed);
    if (!fixed.isEmpty()) return true;
    Integer number = substitutions.get(key);
    if (number == null) return false;
    out.append('S');
    if (number > 0) out.append(Integer.toString(number - 1, 36).toUpperCase(Locale.ROOT));
    out.append('_');
    return true;
  }

  private void remember(Object key) {
    substitutions.putIfAbsent(key, substitutions.size());
  }

  private static boolean hasStaticMark(Entity entity) {
    if (!(entity.parent instanceof Namespace)) return false;
    if (entity instanceof Function function) return function.isStatic && function.template == null;
    return entity instanceof Variable variable
        && variable.linkage == Linkage.INTERNAL
        && variable.template == null
        && !variable.isInUnnamedNamespace();
  }

  private static boolean isClosure(Entity entity) {
    return entity instanceof ClassType type && type.isClosure;
  }

  private static boolean isUnscoped(Entity entity) {
    Entity scope = entity.parent;
    return scope == null || scope instanceof Function || isGlobal(scope) || isStd(scope);
  }

  private static boolean isGlobal(@Nullable Entity scope) {
    return scope instanceof Namespace && scope.parent == null;
  }

  private static boolean isStd(Entity scope) {
    return scope instanceof Namespace && scope.name.equals("std") && isGlobal(scope.parent);
  }

  private static String code(Primitive primitive) {
    return switch (primitive) {
      case VOID -> "v";
      case NULLPTR -> "Dn";
      case BOOL -> "b";
      case CHAR -> "c";
      case SIGNED_CHAR -> "a";
      case UNSIGNED_CHAR -> "h";
      case SHORT -> "s";
      case UNSIGNED_SHORT -> "t";
      case CHAR8 -> "Du";
      case CHAR16 -> "Ds";
      case INT -> "i";
      case UNSIGNED_INT -> "j";
      case WCHAR -> "w";
      case CHAR32 -> "Di";
      case LONG -> "l";
      case UNSIGNED_LONG -> "m";
      case LONG_LONG -> "x";
      case UNSIGNED_LONG_LONG -> "y";
      case INT128 -> "n";
      case UNSIGNED_INT128 -> "o";
      case BFLOAT16 -> "DF16b";
      case HALF -> "DF16_";
      case FLOAT -> "f";
      case DOUBLE -> "d";
      case LONG_DOUBLE -> "e";
    };
  }
}
