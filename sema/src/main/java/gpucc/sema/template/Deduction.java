package gpucc.sema.template;

import gpucc.frontend.ast.TemplateParameter;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Patterns;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One attempt to find a template's arguments by matching its patterns with actual types. */
public final class Deduction {
  /** By parameter: what has been found so far. */
  public final @Nullable TemplateArg[] found;

  /** The parameters that were given explicitly; for a pack, its first elements were. */
  public final BitSet explicit = new BitSet();

  /** The values that were found among a class's template arguments, and so may not be converted. */
  final BitSet exactlyTyped = new BitSet();

  private final List<TemplateParameter> parameters;

  public Deduction(List<TemplateParameter> parameters) {
    this.parameters = parameters;
    found = new TemplateArg[parameters.size()];
  }

  /** With {@code lenient}, the pattern may be more qualified, as a call's parameter may. */
  public boolean match(Type pattern, Type actual, boolean lenient) {
    Type bare = pattern.unqualified();
    int wanted = pattern instanceof ArrayType ? 0 : pattern.qualifiers();
    if (bare instanceof DependentType.Member
        || bare instanceof DependentType.Opaque
        || bare instanceof DependentType.Placeholder) {
      // In partial ordering, another template's bare parameter is less special than any of these.
      return !(actual.unqualified() instanceof DependentType.Parameter);
    }
    if (bare instanceof DependentType.Parameter parameter) {
      if (actual instanceof DependentType.Array(Type element, TemplateArg length)) {
        if (!lenient && (wanted & ~element.qualifiers()) != 0) return false;
        Type rest = element.withoutQualifiers().qualified(element.qualifiers() & ~wanted);
        return bind(
            parameter.index(), new TemplateArg.OfType(new DependentType.Array(rest, length)));
      }
      if (!lenient && (wanted & ~actual.qualifiers()) != 0) return false;
      Type rest = actual.withoutQualifiers().qualified(actual.qualifiers() & ~wanted);
      return bind(parameter.index(), new TemplateArg.OfType(rest));
    }
    if (bare instanceof DependentType.Array(Type element, TemplateArg length)) {
      Type elements = element.qualified(wanted);
      // The qualifiers of an array are its elements'.
      if (actual.unqualified() instanceof DependentType.Array other) {
        return match(elements, other.element().qualified(actual.qualifiers()), lenient)
            && match(length, other.length());
      }
      return actual instanceof ArrayType array
          && array.length() >= 0
          && match(elements, array.element(), lenient)
          && match(length, new TemplateArg.Value(Primitive.SIZE, array.length()));
    }
    if (bare instanceof ArrayType array) {
      return actual instanceof ArrayType other
          && array.length() == other.length()
          && match(array.element(), other.element(), lenient);
    }
    if (!lenient && wanted != actual.qualifiers()) return false;
    return matchUnqualified(bare, actual.unqualified(), lenient);
  }

  private boolean matchUnqualified(Type pattern, Type actual, boolean lenient) {
    return switch (pattern) {
      case PointerType pointer ->
          actual instanceof PointerType other
              && match(
                  pointer.pointee(),
                  other.pointee(),
                  lenient
                      && (pointer.pointee() instanceof FunctionType
                          || !(other.pointee() instanceof FunctionType)));
      case ReferenceType reference ->
          actual instanceof ReferenceType other
              && reference.isRvalue() == other.isRvalue()
              && match(reference.referent(), other.referent(), false);
      case MemberPointerType pointer ->
          actual instanceof MemberPointerType other
              && match(pointer.owner(), other.owner(), false)
              && match(pointer.member(), other.member(), lenient);
      case FunctionType function ->
          actual instanceof FunctionType other
              && function.variadic() == other.variadic()
              && function.thisQualifiers() == other.thisQualifiers()
              && function.refQualifier() == other.refQualifier()
              && (match(function.noexcept(), other.noexcept())
                  || (lenient && other.isNoexcept() && !Patterns.isDependent(function.noexcept())))
              && match(function.result(), other.result(), false)
              && matchAll(asArguments(function.parameters()), asArguments(other.parameters()));
      case DependentType.Specialization(TemplateArg template, var arguments) -> {
        if (actual instanceof DependentType.Specialization other) {
          yield match(template, other.template())
              && matchWritten(template, arguments, other.arguments());
        }
        if (!(actual instanceof ClassType type) || type.template == null) yield false;
        for (TemplateArg argument : arguments) {
          if (argument instanceof TemplateArg.Parameter value) exactlyTyped.set(value.index());
        }
        yield match(template, new TemplateArg.OfTemplate(type.template))
            && matchWritten(template, arguments, Patterns.flatten(type.templateArguments));
      }
      default -> pattern.equals(actual);
    };
  }

  /**
   * The arguments that a template template parameter lacks may be defaults; substitution tells. So
   * {@code X<A>} is also more general than {@code Y<A, B>}.
   */
  private boolean matchWritten(
      TemplateArg template, List<TemplateArg> arguments, List<TemplateArg> actuals) {
    boolean mayDefault =
        template instanceof TemplateArg.Parameter
            && !arguments.isEmpty()
            && !(arguments.getLast() instanceof TemplateArg.Expansion)
            && actuals.size() > arguments.size()
            && !(actuals.getLast() instanceof TemplateArg.Expansion);
    return matchAll(arguments, mayDefault ? actuals.subList(0, arguments.size()) : actuals);
  }

  public static List<TemplateArg> asArguments(List<Type> types) {
    List<TemplateArg> arguments = new ArrayList<>(types.size());
    for (Type type : types) {
      arguments.add(
          type instanceof DependentType.Expansion(Type pattern)
              ? new TemplateArg.Expansion(new TemplateArg.OfType(pattern))
              : new TemplateArg.OfType(type));
    }
    return arguments;
  }

  public boolean match(TemplateArg pattern, TemplateArg actual) {
    return switch (pattern) {
      case TemplateArg.OfType(Type type) ->
          actual instanceof TemplateArg.OfType(Type other)
              ? match(type, other, false)
              : actual instanceof TemplateArg.Opaque;
      case TemplateArg.Parameter parameter -> bind(parameter.index(), actual);
      case TemplateArg.Opaque _ -> !(actual instanceof TemplateArg.Parameter);
      default -> isSame(pattern, actual);
    };
  }

  /** Matches flat lists of arguments. An expansion in the pattern takes all that is left. */
  public boolean matchAll(List<TemplateArg> patterns, List<TemplateArg> actuals) {
    for (int i = 0; i < patterns.size(); i++) {
      if (patterns.get(i) instanceof TemplateArg.Expansion(TemplateArg pattern)) {
        if (i < patterns.size() - 1) return true;
        List<TemplateArg> rest = actuals.subList(i, actuals.size());
        BitSet packs = new BitSet();
        Patterns.collect(pattern, packs);
        return matchPack(
            packs,
            rest.size(),
            index -> {
              TemplateArg actual = rest.get(index);
              return match(
                  pattern,
                  actual instanceof TemplateArg.Expansion(TemplateArg inner) ? inner : actual);
            });
      }
      if (i >= actuals.size()
          || actuals.get(i) instanceof TemplateArg.Expansion
          || !match(patterns.get(i), actuals.get(i))) {
        return false;
      }
    }
    return patterns.size() == actuals.size();
  }

  /** Runs {@code matcher} for each element of an expansion, and gathers what it finds in packs. */
  public boolean matchPack(BitSet mentioned, int count, IntPredicate matcher) {
    int[] packs = new int[mentioned.cardinality()];
    int packCount = 0;
    for (int i = mentioned.nextSetBit(0); i >= 0; i = mentioned.nextSetBit(i + 1)) {
      if (parameters.get(i).isPack()) packs[packCount++] = i;
    }
    @Nullable TemplateArg[] before = found.clone();
    List<List<TemplateArg>> gathered = new ArrayList<>();
    for (int p = 0; p < packCount; p++) gathered.add(new ArrayList<>());
    for (int element = 0; element < count; element++) {
      boolean given = false;
      for (int p = 0; p < packCount; p++) {
        List<TemplateArg> prefix =
            explicit.get(packs[p]) && before[packs[p]] instanceof TemplateArg.Pack(var elements)
                ? elements
                : List.of();
        found[packs[p]] = element < prefix.size() ? prefix.get(element) : null;
        given |= element < prefix.size();
      }
      if (!given && !matcher.test(element)) return false;
      for (int p = 0; p < packCount; p++) {
        TemplateArg value = found[packs[p]];
        if (value == null) return false;
        gathered.get(p).add(value);
      }
    }
    for (int p = 0; p < packCount; p++) {
      TemplateArg earlier = before[packs[p]];
      boolean extendsPrefix =
          explicit.get(packs[p])
              && earlier instanceof TemplateArg.Pack(var elements)
              && elements.size() <= count;
      found[packs[p]] = extendsPrefix ? null : earlier;
      if (!bind(packs[p], new TemplateArg.Pack(gathered.get(p)))) return false;
    }
    return true;
  }

  private boolean bind(int index, TemplateArg value) {
    TemplateArg earlier = found[index];
    if (earlier == null) found[index] = value;
    return earlier == null || isSame(earlier, value);
  }

  /** Values are compared without their types, which their parameter settles later. */
  static boolean isSame(TemplateArg one, TemplateArg other) {
    if (one instanceof TemplateArg.Value first && other instanceof TemplateArg.Value second) {
      return first.value() == second.value();
    }
    return one.equals(other);
  }
}
