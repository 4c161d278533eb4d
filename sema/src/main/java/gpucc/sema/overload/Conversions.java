package gpucc.sema.overload;

import gpucc.frontend.ast.Name;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.AddressSpace;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.EnumType;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Qualifier;
import gpucc.sema.model.ReferenceType;
import gpucc.sema.model.Type;
import gpucc.sema.model.VectorType;
import gpucc.sema.scope.Classes;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Promotions;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.template.Exceptions;
import gpucc.sema.tree.CastKind;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds implicit conversion sequences. Nothing is built until one is applied. */
public final class Conversions {
  /** Which user-defined conversions may take part. */
  public enum Allow {
    NONE,
    IMPLICIT,
    EXPLICIT
  }

  private final OverloadContext sema;

  Conversions(OverloadContext sema) {
    this.sema = sema;
  }

  public @Nullable Conversion find(Operand from, Type to, Allow allow) {
    if (from instanceof Untyped.Braced list) return sema.lists.conversion(list, to, allow);
    if (from instanceof Untyped.Overloads overloads) {
      Typed chosen = sema.addresses.forTarget(overloads, to);
      return chosen == null ? null : find(chosen, to, allow);
    }
    Typed value = Untyped.typed(from);
    if (to instanceof ReferenceType reference) return binding(value, reference, allow);
    Type target = to.unqualified();
    if (allow == Allow.EXPLICIT && target == Primitive.BOOL && value.type().is(Primitive.NULLPTR)) {
      return scalar(Conversion.Rank.CONVERSION, value, target);
    }
    Conversion standard = standard(value, target);
    if (standard == null && !mayConvertByUser(value.type(), target)) return null;
    return standard != null || allow == Allow.NONE ? standard : userDefined(value, target, allow);
  }

  /** A quick test that turns down most candidates of a long overload set. */
  private static boolean mayConvertByUser(Type from, Type to) {
    return (to instanceof SourceClass target
            && target.tryComplete()
            && (target.hasDeclaredConstructor || !target.inheritsConstructorsFrom.isEmpty()))
        || hasConversionFunctions(from);
  }

  private static boolean hasConversionFunctions(Type type) {
    if (!(type.unqualified() instanceof SourceClass record)) return false;
    record.tryComplete();
    return record.hasConversionFunctions;
  }

  private @Nullable Conversion standard(Typed value, Type to) {
    if (to instanceof ClassType) {
      int distance = sema.classes.distance(value.type(), to);
      if (distance < 0) return null;
      Conversion copy =
          new Conversion(
              distance == 0 ? Conversion.Rank.EXACT : Conversion.Rank.CONVERSION,
              to,
              () ->
                  sema.initialization.construct(
                      (SourceClass) to, List.of(value), value.span(), false));
      copy.distance = distance;
      copy.derivation = Derivation.of(value.type(), to);
      return copy;
    }
    Type from = Trees.decayed(value.type());
    if (from.equals(to)) return from.isVoid() ? null : scalar(Conversion.Rank.EXACT, value, to);
    if (Promotions.isNumber(from) && to.isArithmetic()) return arithmetic(value, from, to);
    boolean isPointerLike = from instanceof PointerType || from instanceof MemberPointerType;
    if (to == Primitive.BOOL && isPointerLike) {
      Conversion test = scalar(Conversion.Rank.CONVERSION, value, to);
      test.isPointerToBool = true;
      return test;
    }
    if ((to instanceof PointerType || to instanceof MemberPointerType || to == Primitive.NULLPTR)
        && Trees.isNullConstant(value)) {
      return scalar(Conversion.Rank.CONVERSION, value, to);
    }
    if (Exceptions.dropsNoexcept(from, to)
        && (!(from instanceof MemberPointerType one)
            || one.owner().equals(((MemberPointerType) to).owner()))) {
      Conversion weakening = scalar(Conversion.Rank.EXACT, value, to);
      weakening.addsQualifiers = true;
      return weakening;
    }
    if (from instanceof PointerType && to instanceof PointerType) return pointer(value, from, to);
    if (from instanceof MemberPointerType one && to instanceof MemberPointerType other) {
      int distance = sema.classes.distance(other.owner(), one.owner());
      if (distance < 0
          || !(Exceptions.dropsNoexcept(one, other)
              || addsQualifiers(new PointerType(one.member()), new PointerType(other.member())))) {
        return null;
      }
      Conversion toDerived =
          scalar(distance == 0 ? Conversion.Rank.EXACT : Conversion.Rank.CONVERSION, value, to);
      toDerived.distance = distance;
      toDerived.derivation = Derivation.of(other.owner(), one.owner());
      return toDerived;
    }
    if (to instanceof VectorType vector) return sema.extensions().conversion(value, vector);
    // C converts any integer to an enumeration.
    return sema.language.isOpenCl() && to instanceof EnumType && Promotions.isNumber(from)
        ? scalar(Conversion.Rank.CONVERSION, value, to)
        : null;
  }

  private Conversion arithmetic(Typed value, Type from, Type to) {
    boolean toUnderlying =
        from instanceof EnumType enumeration
            && enumeration.hasFixedType
            && enumeration.underlying == to;
    boolean promotes =
        toUnderlying
            || (from == Primitive.FLOAT && to == Primitive.DOUBLE)
            || (!from.isFloating() && Promotions.promote(value) == to);
    Conversion conversion =
        scalar(promotes ? Conversion.Rank.PROMOTION : Conversion.Rank.CONVERSION, value, to);
    if (promotes) conversion.distance = toUnderlying ? 1 : 2;
    return conversion;
  }

  private @Nullable Conversion pointer(Typed value, Type from, Type to) {
    if (addsQualifiers(from, to)) {
      Conversion qualification = scalar(Conversion.Rank.EXACT, value, to);
      qualification.addsQualifiers = true;
      return qualification;
    }
    Type source = from.pointee();
    Type target = to.pointee();
    if (!fitsSpace(source, target)) return null;
    int distance = -1;
    if (Qualifier.includes(target.qualifiers(), source.qualifiers())) {
      distance =
          target.isVoid() && !(source instanceof FunctionType)
              ? Conversion.TO_VOID
              : sema.classes.distance(source, target);
    }
    // Compilers let a string literal lose its const.
    boolean isTolerated =
        value instanceof Typed.StringConstant && source.unqualified().equals(target);
    if (distance <= 0 && !isTolerated) return null;
    Conversion conversion = scalar(Conversion.Rank.CONVERSION, value, to);
    conversion.distance = distance > 0 ? distance : Conversion.TO_VOID + 1;
    conversion.derivation = Derivation.of(source, target);
    return conversion;
  }

  private Conversion scalar(Conversion.Rank rank, Typed value, Type to) {
    return new Conversion(rank, to, () -> convertScalar(sema.values.rvalue(value), to));
  }

  /** Any address space converts to the generic one. */
  private static boolean fitsSpace(Type from, Type to) {
    return from.addressSpace() == to.addressSpace() || to.addressSpace() == AddressSpace.DEFAULT;
  }

  /** Whether one pointer type becomes another by a qualification conversion. */
  static boolean addsQualifiers(Type from, Type to) {
    boolean constSoFar = true;
    Type source = from.pointee();
    Type target = to.pointee();
    if (!fitsSpace(source, target)) return false;
    while (true) {
      int before = source.qualifiers() & Qualifier.CV;
      int after = target.qualifiers() & Qualifier.CV;
      if (!Qualifier.includes(after, before) || (before != after && !constSoFar)) return false;
      if (!source.isPointer() || !target.isPointer()) {
        return source.withoutQualifiers().equals(target.withoutQualifiers());
      }
      constSoFar &= target.isConst();
      source = source.pointee();
      target = target.pointee();
      if (source.addressSpace() != target.addressSpace()) return false;
    }
  }

  /** Whether two types differ only in qualifiers, at any level of pointers. */
  public static boolean isSimilar(Type one, Type other) {
    if (one.isPointer() && other.isPointer()) return isSimilar(one.pointee(), other.pointee());
    return one.withoutQualifiers().equals(other.withoutQualifiers());
  }

  /** Converts a scalar prvalue in the way that an implicit conversion or a static cast would. */
  public Typed convertScalar(Typed value, Type to) {
    Type from = value.type().unqualified();
    Span span = value.span();
    if (from.equals(to)) return value;
    if (to.isArithmetic() || to instanceof EnumType) {
      if (!from.isArithmetic() && !(from instanceof EnumType)) {
        return Trees.cast(CastKind.POINTER_TO_BOOL, to, value);
      }
      if (value instanceof Typed.IntegerConstant constant
          && !to.isFloating()
          && Primitive.underlying(to).bytes() <= 8) {
        return new Typed.IntegerConstant(span, to, Primitive.underlying(to).wrap(constant.value()));
      }
      return Trees.cast(CastKind.ARITHMETIC, to, value);
    }
    if (Trees.isNullConstant(value)) {
      Typed zero = new Typed.Zero(span, to);
      return value instanceof Typed.Zero || value instanceof Typed.IntegerConstant
          ? zero
          : new Typed.Comma(
              span,
              to,
              Category.PRVALUE,
              Trees.cast(CastKind.TO_VOID, Primitive.VOID, value),
              zero);
    }
    boolean isMember = from instanceof MemberPointerType;
    Type source = isMember ? ((MemberPointerType) from).owner() : from.pointee();
    Type target = isMember ? ((MemberPointerType) to).owner() : to.pointee();
    if (isSimilar(source, target)) {
      return Trees.cast(
          source.addressSpace() == target.addressSpace()
              ? CastKind.QUALIFICATION
              : CastKind.REINTERPRET,
          to,
          value);
    }
    Typed related = baseCast(value, source, target, to, Category.PRVALUE);
    return related != null ? related : Trees.cast(CastKind.REINTERPRET, to, value);
  }

  /** Converts up or down between two classes; null if neither is a base of the other. */
  public @Nullable Typed baseCast(
      Typed value, Type source, Type target, Type result, Category category) {
    boolean toBase = sema.classes.distance(source, target) > 0;
    if (!toBase && sema.classes.distance(target, source) <= 0) return null;
    List<ClassType> path =
        sema.classes.path(
            (ClassType) (toBase ? source : target).unqualified(),
            (ClassType) (toBase ? target : source).unqualified(),
            value.span());
    sema.access.checkBase((SourceClass) path.getFirst(), path.getLast(), value.span());
    if ((!toBase || result instanceof MemberPointerType) && Classes.lastVirtual(path) != null) {
      throw Problem.THROUGH_VIRTUAL_BASE.at(value.span(), source, target);
    }
    return new Typed.BaseCast(value.span(), result, category, value, path, toBase);
  }

  /**
   * The three ways of [dcl.init.ref], in turn: to the value itself or a base of it, to the result
   * of a conversion function, and to a temporary.
   */
  private @Nullable Conversion binding(Typed value, ReferenceType to, Allow allow) {
    Type referent = to.referent();
    boolean takesRvalues = to.isRvalue() || (referent.isConst() && !referent.isVolatile());
    boolean weakens =
        referent instanceof FunctionType && Exceptions.dropsNoexcept(value.type(), referent);
    int distance = weakens ? 0 : relation(value.type(), referent);
    if (distance >= 0) {
      boolean isLvalue = value.category() == Category.LVALUE;
      if (!Qualifier.includes(referent.qualifiers(), value.type().qualifiers())
          || !fitsSpace(value.type(), referent)) {
        return null;
      }
      if (isLvalue ? to.isRvalue() && !(referent instanceof FunctionType) : !takesRvalues) {
        return null;
      }
      Conversion direct =
          new Conversion(
              distance == 0 ? Conversion.Rank.EXACT : Conversion.Rank.CONVERSION,
              to,
              () -> bind(value, to));
      direct.distance = distance;
      direct.derivation = Derivation.of(value.type(), referent);
      direct.addsQualifiers = weakens;
      return direct;
    }
    if (allow != Allow.NONE && hasConversionFunctions(value.type())) {
      OverloadSet set = new OverloadSet(sema, value.span());
      addConversionFunctions(set, value, to, allow);
      if (!to.isRvalue()) {
        set.prefer(
            candidate -> Trees.categoryOf(candidate.function().type.result()) == Category.LVALUE);
      }
      if (set.hasViable()) return through(set, value, to);
    }
    Conversion temporary =
        takesRvalues
            ? find(
                value,
                referent,
                allow == Allow.EXPLICIT && !value.type().isClass() ? Allow.IMPLICIT : allow)
            : null;
    return temporary == null ? null : temporary.as(to, () -> bind(temporary.apply(), to));
  }

  /** 0 for one type, the distance for a base, else -1. */
  public int relation(Type from, Type referent) {
    return from.withoutQualifiers().equals(referent.withoutQualifiers())
        ? 0
        : sema.classes.distance(from, referent);
  }

  /** Binds a reference to a value of a related type. */
  Typed bind(Typed value, ReferenceType to) {
    Type referent = to.referent();
    Typed object = value;
    if (value.isGlvalue() && !Trees.isAddressable(value)) {
      if (!to.isRvalue() && !referent.isConst()) throw Problem.NO_ADDRESS.at(value.span());
      object = sema.values.rvalue(value);
    }
    if (!object.isGlvalue()) sema.classes.requireComplete(object.type(), object.span());
    object = Trees.materialize(object);
    if (referent.unqualified() instanceof ClassType base) {
      sema.access.checkBase((SourceClass) object.type().unqualified(), base, object.span());
      object = sema.classes.toBase(object, base);
    }
    return Trees.retype(object, referent, Trees.categoryOf(to));
  }

  private @Nullable Conversion userDefined(Typed value, Type to, Allow allow) {
    OverloadSet set = new OverloadSet(sema, value.span());
    if (to instanceof SourceClass type && type.tryComplete()) {
      set.addConstructors(type, List.of(value), false, Allow.NONE);
    }
    if (value.type().isClass()) addConversionFunctions(set, value, to, allow);
    return set.hasViable() ? through(set, value, to) : null;
  }

  private Conversion through(OverloadSet set, Typed value, Type to) {
    OverloadSet.Candidate best = set.best();
    Conversion conversion =
        new Conversion(
            Conversion.Rank.USER,
            to,
            () -> {
              if (best == null) {
                throw set.withCandidates(
                    Problem.AMBIGUOUS_CONVERSION.at(value.span(), value.type(), to));
              }
              if (best.function().kind == Function.Kind.CONSTRUCTOR) {
                return sema.initialization.construct((SourceClass) to, best, value.span(), false);
              }
              sema.access.checkFunction(best.function(), value, null, value.span());
              return Objects.requireNonNull(
                      find(sema.invocations.build(best, value, true, value.span()), to, Allow.NONE))
                  .apply();
            });
    if (best != null) {
      // For g++, two classes that inherit one constructor have two.
      boolean isInherited =
          best.function().kind == Function.Kind.CONSTRUCTOR && best.function().parent != to;
      conversion.through =
          isInherited
              ? sema.specialMembers.inherited((SourceClass) to, best.function())
              : best.function();
      conversion.second =
          best.result != null
              ? best.result
              : new Conversion(Conversion.Rank.EXACT, to, () -> value);
    }
    return conversion;
  }

  /** Adds the conversion functions of a class that give something which converts to {@code to}. */
  private void addConversionFunctions(OverloadSet set, Typed value, Type to, Allow allow) {
    SourceClass type = (SourceClass) value.type().unqualified();
    if (type.closure != null) type.closure.prepareConversion(to);
    for (Meaning meaning : conversionFunctions(type)) {
      SourceFunction function;
      try {
        function =
            meaning instanceof SourceTemplate template
                ? sema.deducer.forConversion(template, to, value.span())
                : (SourceFunction) meaning;
      } catch (SemanticError error) {
        error.rethrowIfHard();
        continue;
      }
      if (function.isExplicit && allow != Allow.EXPLICIT) continue;
      Type result = sema.definitions.resultOf(function, value.span());
      if (to.isReference()
          && (!(result.isReference() || result.isClass())
              || relation(result.nonReference(), to.nonReference()) < 0)) {
        continue;
      }
      Conversion second = find(Trees.imagined(result, value.span()), to, Allow.NONE);
      if (second != null && (!function.isExplicit || second.rank == Conversion.Rank.EXACT)) {
        set.addConversionFunction(function, value, second);
      }
    }
  }

  /** The conversion functions of a class and those of its bases that it does not hide. */
  public List<Meaning> conversionFunctions(SourceClass type) {
    sema.classes.define(type);
    if (type.state == SourceClass.State.DECLARED) return List.of();
    List<Meaning> own =
        Lookup.functionsOf(type.scope().find(Name.Conversion.TEXT, Scope.EVERYWHERE));
    List<Meaning> all = own;
    for (ClassType.Base base : type.bases) {
      List<Meaning> inherited = new ArrayList<>(conversionFunctions((SourceClass) base.type()));
      for (Meaning mine : own) {
        if (mine instanceof Function function) {
          inherited.removeIf(
              other ->
                  other instanceof Function hidden
                      && hidden.type.result().equals(function.type.result()));
        }
      }
      all = Lookup.union(all, inherited);
    }
    return all;
  }

  /** How an object fits the implicit parameter of a member function; null if it does not. */
  public static @Nullable Conversion object(Typed object, FunctionType function) {
    int qualifiers = function.thisQualifiers();
    if (!Qualifier.includes(qualifiers, object.type().qualifiers())) return null;
    boolean isLvalue = object.category() == Category.LVALUE;
    FunctionType.RefQualifier reference = function.refQualifier();
    if (reference == FunctionType.RefQualifier.RVALUE
        ? isLvalue
        : reference == FunctionType.RefQualifier.LVALUE
            && !isLvalue
            && qualifiers != Qualifier.CONST) {
      return null;
    }
    Type target =
        new ReferenceType(
            object.type().unqualified().qualified(qualifiers),
            reference == FunctionType.RefQualifier.RVALUE);
    Conversion conversion = new Conversion(Conversion.Rank.EXACT, target, () -> object);
    conversion.ignoresCategory = reference == FunctionType.RefQualifier.NONE;
    return conversion;
  }
}
