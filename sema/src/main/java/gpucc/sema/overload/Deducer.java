package gpucc.sema.overload;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Term;
import gpucc.sema.model.Type;
import gpucc.sema.scope.Dependent;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.scope.WrittenArgument;
import gpucc.sema.template.Deduction;
import gpucc.sema.template.TypeResolver;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Template argument deduction for calls, addresses, conversions and {@code auto}. */
public final class Deducer {
  private static final List<TemplateParameter> ONE_TYPE =
      List.of(new TemplateParameter.Type(Span.NONE, null, false, null, null));

  private final OverloadContext sema;

  Deducer(OverloadContext sema) {
    this.sema = sema;
  }

  /** The specialization that a call with these arguments would use; it throws if there is none. */
  SourceFunction forCall(
      SourceTemplate template,
      @Nullable List<WrittenArgument> explicit,
      List<? extends Operand> arguments,
      Conversions.Allow allow,
      Span span) {
    Deduction deduction = start(template, explicit, span);
    List<Type> parameters = template.pattern().parameters();
    int next = 0;
    for (int i = 0; i < parameters.size(); i++) {
      Type parameter = parameters.get(i);
      if (parameter instanceof DependentType.Expansion(Type pattern)) {
        BitSet mentioned = new BitSet();
        Patterns.collect(pattern, mentioned);
        if (i < parameters.size() - 1) {
          int pack = mentioned.nextSetBit(0);
          if (pack >= 0 && deduction.found[pack] instanceof TemplateArg.Pack(var elements)) {
            next += elements.size();
          }
          continue;
        }
        int first = Math.min(next, arguments.size());
        if (!deduction.matchPack(
            mentioned,
            arguments.size() - first,
            index -> argument(deduction, pattern, arguments.get(first + index)))) {
          throw Problem.NOTE_PACK_MISMATCH.at(template.span);
        }
      } else if (next < arguments.size()) {
        Operand argument = arguments.get(next++);
        if (needsDeduction(deduction, parameter) && !argument(deduction, parameter, argument)) {
          throw Problem.NOTE_DEDUCTION_FAILED.at(template.span, argument, next);
        }
      }
    }
    List<TemplateArg> deduced =
        sema.templateArguments.finish(template.headers, deduction, template.span);
    if (template.specializations.get(deduced) instanceof SourceFunction known) return known;
    // Substitution may raise hard errors, so a candidate that cannot fit anyway is dropped before.
    for (int i = 0;
        i < Math.min(parameters.size(), arguments.size())
            && !(parameters.get(i) instanceof DependentType.Expansion);
        i++) {
      if (!Patterns.isDependent(parameters.get(i))
          && sema.conversions.find(arguments.get(i), parameters.get(i), allow) == null) {
        throw Problem.NOTE_ARGUMENT_MISMATCH.at(
            template.span, arguments.get(i), parameters.get(i), i + 1, template);
      }
    }
    return sema.templates.function(template, deduced);
  }

  /** The specialization whose type is {@code type}, or with null the one that is fully named. */
  SourceFunction forType(
      SourceTemplate template,
      @Nullable List<WrittenArgument> explicit,
      @Nullable FunctionType type,
      Span span) {
    Deduction deduction = start(template, explicit, span);
    if (type != null) {
      FunctionType pattern = template.pattern();
      boolean matches =
          (Patterns.hasPlaceholder(pattern.result())
                  || !needsDeduction(deduction, pattern.result())
                  || deduction.match(pattern.result(), type.result(), false))
              && matchParameters(deduction, pattern, type);
      if (!matches) throw Problem.NOTE_TYPE_MISMATCH.at(template.span, type);
    }
    return sema.templates.function(
        template, sema.templateArguments.finish(template.headers, deduction, template.span));
  }

  private static boolean matchParameters(
      Deduction deduction, FunctionType pattern, FunctionType type) {
    List<TemplateArg> patterns = Deduction.asArguments(pattern.parameters());
    List<TemplateArg> actuals = Deduction.asArguments(type.parameters());
    for (int i = 0; i < Math.min(patterns.size(), actuals.size()); i++) {
      Type parameter = pattern.parameters().get(i);
      if (parameter instanceof DependentType.Expansion) break;
      if (!needsDeduction(deduction, parameter)) {
        patterns.set(i, new TemplateArg.Opaque(Term.ANY));
      } else if (parameter
              instanceof ReferenceType(DependentType.Parameter forwarded, boolean isRvalue)
          && isRvalue
          && type.parameters().get(i) instanceof ReferenceType actual
          && !actual.isRvalue()) {
        patterns.set(i, new TemplateArg.OfType(forwarded));
      }
    }
    return deduction.matchAll(patterns, actuals);
  }

  /** The specialization of a conversion function template that gives {@code target}. */
  public SourceFunction forConversion(SourceTemplate template, Type target, Span span) {
    Deduction deduction = new Deduction(template.parameters());
    Type pattern = template.pattern().result();
    Type actual =
        pattern.isReference() ? target.nonReference() : target.nonReference().unqualified();
    if (!deduction.match(pattern.nonReference(), actual, true)) {
      throw Problem.NOTE_TYPE_MISMATCH.at(span, target);
    }
    return sema.templates.function(
        template, sema.templateArguments.finish(template.headers, deduction, span));
  }

  private Deduction start(
      SourceTemplate template, @Nullable List<WrittenArgument> explicit, Span span) {
    List<TemplateParameter> parameters = template.parameters();
    Deduction deduction = new Deduction(parameters);
    if (explicit == null) return deduction;
    List<TemplateArg> given = new ArrayList<>();
    int next = 0;
    while (next < explicit.size()) {
      int index = given.size();
      if (index == parameters.size()) {
        throw Problem.TEMPLATE_ARGUMENT_COUNT.at(span, "many", template);
      }
      List<TemplateArg> elements = new ArrayList<>();
      do {
        elements.add(
            sema.templateArguments.convert(template.header(), given, explicit.get(next++)));
      } while (parameters.get(index).isPack() && next < explicit.size());
      if (Patterns.isDependent(elements)) throw new Dependent();
      given.add(
          parameters.get(index).isPack() ? new TemplateArg.Pack(elements) : elements.getFirst());
      deduction.found[index] = given.getLast();
      deduction.explicit.set(index);
    }
    return deduction;
  }

  private static boolean needsDeduction(Deduction deduction, Type parameter) {
    BitSet mentioned = new BitSet();
    Patterns.collect(parameter, mentioned);
    for (int i = mentioned.nextSetBit(0); i >= 0; i = mentioned.nextSetBit(i + 1)) {
      if (!deduction.explicit.get(i) || deduction.found[i] instanceof TemplateArg.Pack) return true;
    }
    return false;
  }

  private boolean argument(Deduction deduction, Type parameter, Operand argument) {
    Type pattern = parameter.nonReference();
    if (argument instanceof Untyped.Braced(_, List<Operand> elements)) {
      return braced(deduction, pattern.unqualified(), pattern, elements);
    }
    if (argument instanceof Untyped.Overloads overloads) {
      SourceFunction only = sema.addresses.single(overloads);
      if (only == null) only = onlyFitting(deduction, parameter, overloads);
      return only == null
          || argument(deduction, parameter, sema.addresses.designate(overloads, only));
    }
    Typed value = Untyped.typed(argument);
    Type actual = value.type();
    if (!(parameter instanceof ReferenceType reference)) {
      actual = Trees.decayed(actual);
    } else if (reference.isRvalue()
        && pattern instanceof DependentType.Parameter
        && value.category() == Category.LVALUE) {
      actual = new ReferenceType(actual, false);
    }
    if (!parameter.isReference()) pattern = pattern.unqualified();
    boolean pointers = pattern.isPointer() && actual.isPointer();
    Type wanted = (pointers ? pattern.pointee() : pattern).unqualified();
    if (wanted instanceof DependentType.Specialization
        && (pointers ? actual.pointee() : actual).unqualified() instanceof SourceClass derived) {
      return matchSelfOrBase(deduction, wanted, derived);
    }
    return deduction.match(pattern, actual, true);
  }

  /**
   * The one overload from which deduction succeeds, or null. A template among them leaves it open.
   */
  private @Nullable SourceFunction onlyFitting(
      Deduction deduction, Type parameter, Untyped.Overloads overloads) {
    @Nullable TemplateArg[] before = deduction.found.clone();
    List<SourceFunction> fitting = new ArrayList<>();
    for (Meaning meaning : overloads.functions()) {
      if (!(meaning instanceof SourceFunction function)) return null;
      if (argument(
          deduction,
          parameter,
          sema.addresses.refer(function, overloads.isAddress(), overloads.span()))) {
        fitting.add(function);
      }
      System.arraycopy(before, 0, deduction.found, 0, before.length);
    }
    return fitting.size() == 1 ? fitting.getFirst() : null;
  }

  /** Deduction fails if two bases match in different ways. */
  private boolean matchSelfOrBase(Deduction deduction, Type pattern, SourceClass type) {
    @Nullable TemplateArg[] before = deduction.found.clone();
    List<ClassType> matching = new ArrayList<>(1);
    addMatching(deduction, before, pattern, type, matching);
    for (ClassType nearer : List.copyOf(matching)) {
      matching.removeIf(other -> sema.classes.distance(nearer, other) > 0);
    }
    return matching.size() == 1 && deduction.match(pattern, matching.getFirst(), false);
  }

  private void addMatching(
      Deduction deduction,
      @Nullable TemplateArg[] before,
      Type pattern,
      SourceClass type,
      List<ClassType> matching) {
    boolean matches = deduction.match(pattern, type, false);
    System.arraycopy(before, 0, deduction.found, 0, before.length);
    if (matches) {
      if (!matching.contains(type)) matching.add(type);
      return;
    }
    sema.classes.define(type);
    for (ClassType.Base base : type.bases) {
      addMatching(deduction, before, pattern, (SourceClass) base.type(), matching);
    }
  }

  private boolean braced(Deduction deduction, Type bare, Type pattern, List<Operand> elements) {
    Type element;
    if (elements.isEmpty()) return true;
    if (bare
            instanceof
            DependentType.Specialization(TemplateArg.OfTemplate(Template template), var arguments)
        && ListInitialization.isInitializerList(template)
        && arguments.getFirst() instanceof TemplateArg.OfType(Type type)) {
      element = type;
    } else if (bare instanceof DependentType.Array(Type type, TemplateArg length)) {
      if (!deduction.match(length, new TemplateArg.Value(Primitive.SIZE, elements.size()))) {
        return false;
      }
      element = type;
    } else if (pattern instanceof ArrayType array) {
      element = array.element();
    } else {
      return true;
    }
    for (Operand operand : elements) {
      if (Patterns.isDependent(element) && !argument(deduction, element, operand)) return false;
    }
    return true;
  }

  /** The type that {@code declared}, which holds {@code auto}, has with this initialiser. */
  public Type auto(Type declared, Operand value, @Nullable Expr syntax) {
    if (declared.unqualified() == DependentType.Placeholder.DECLTYPE_AUTO) {
      return TypeResolver.decltype(syntax, Untyped.typed(value));
    }
    Type parameter = new DependentType.Parameter(0, false);
    Deduction deduction = new Deduction(ONE_TYPE);
    if (value instanceof Untyped.Braced(Span span, List<Operand> elements)) {
      boolean agree = true;
      for (Operand element : elements) agree &= argument(deduction, parameter, element);
      if (agree && deduction.found[0] instanceof TemplateArg.OfType(Type element)) {
        return Patterns.replacePlaceholder(declared, sema.lists.initializerList(element, span));
      }
    } else if (argument(deduction, Patterns.replacePlaceholder(declared, parameter), value)
        && deduction.found[0] instanceof TemplateArg.OfType(Type found)) {
      return Patterns.replacePlaceholder(declared, found);
    }
    throw Problem.CANNOT_DEDUCE_AUTO.at(value.span(), declared, Trees.describe(value));
  }

  /**
   * Whether function template {@code one} is more specialised for a call with this many arguments.
   */
  static boolean isMoreSpecialized(SourceTemplate one, SourceTemplate other, int argumentCount) {
    return isMoreSpecialized(one, other, argumentCount, false);
  }

  /** With {@code isReversed}, they are comparisons that take their operands in opposite orders. */
  static boolean isMoreSpecialized(
      SourceTemplate one, SourceTemplate other, int argumentCount, boolean isReversed) {
    List<Type> first = orderedParameters(one, other, argumentCount);
    List<Type> second = orderedParameters(other, one, argumentCount);
    if (isReversed && second.size() < 2) return false;
    if (isReversed) second = second.reversed();
    if (!covers(other, second, first)) return false;
    if (!covers(one, first, second)) return true;
    int preference = 0;
    for (int i = 0; i < Math.min(first.size(), second.size()); i++) {
      if (!(unexpanded(first.get(i)) instanceof ReferenceType a)
          || !(unexpanded(second.get(i)) instanceof ReferenceType b)) {
        continue;
      }
      int vote =
          a.isRvalue() != b.isRvalue()
              ? (a.isRvalue() ? -1 : 1)
              : Integer.compare(
                  Integer.bitCount(a.referent().qualifiers()),
                  Integer.bitCount(b.referent().qualifiers()));
      if (vote * preference < 0) return false;
      if (vote != 0) preference = vote;
    }
    return preference > 0 || (preference == 0 && !endsInPack(one) && endsInPack(other));
  }

  private static Type unexpanded(Type type) {
    return type instanceof DependentType.Expansion(Type pattern) ? pattern : type;
  }

  private static boolean endsInPack(SourceTemplate template) {
    List<Type> parameters = template.pattern().parameters();
    return !parameters.isEmpty() && parameters.getLast() instanceof DependentType.Expansion;
  }

  private static List<Type> orderedParameters(
      SourceTemplate template, SourceTemplate rival, int argumentCount) {
    FunctionType pattern = template.pattern();
    if (template.function().kind() == Decl.FunctionKind.CONVERSION) {
      return List.of(pattern.result());
    }
    List<Type> types = new ArrayList<>(pattern.parameters());
    if (template.parent instanceof ClassType owner && !(rival.parent instanceof ClassType)) {
      types.addFirst(new ReferenceType(owner.qualified(pattern.thisQualifiers()), false));
    }
    return types.subList(0, Math.min(types.size(), argumentCount));
  }

  /** Whether the parameters of {@code general} can be deduced from those of another template. */
  private static boolean covers(SourceTemplate general, List<Type> patterns, List<Type> actuals) {
    return new Deduction(general.parameters())
        .matchAll(
            Deduction.asArguments(stripped(patterns)), Deduction.asArguments(stripped(actuals)));
  }

  private static List<Type> stripped(List<Type> types) {
    List<Type> bare = new ArrayList<>(types.size());
    for (Type type : types) {
      bare.add(
          type instanceof DependentType.Expansion(Type pattern)
              ? new DependentType.Expansion(pattern.nonReference().unqualified())
              : type.nonReference().withoutQualifiers());
    }
    return bare;
  }
}
