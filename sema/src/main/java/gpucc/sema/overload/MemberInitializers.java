package gpucc.sema.overload;

import gpucc.frontend.ast.Body;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.abi.Layouts;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Classes;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Packs;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers what a constructor says about bases and fields, and fills in the rest in order. */
public final class MemberInitializers {
  private final OverloadContext sema;
  private final SourceClass type;
  private final Span span;
  private final Map<ClassType, Typed> bases = new HashMap<>();
  private final Map<Field, Typed> fields = new HashMap<>();

  /** The anonymous members inside which some field is initialised. */
  private final Set<Field> opened = new HashSet<>();

  public MemberInitializers(OverloadContext sema, SourceClass type, Span span) {
    this.sema = sema;
    this.type = type;
    this.span = span;
  }

  /** The virtual bases and then the other direct ones. */
  static List<ClassType> basesToConstruct(SourceClass type) {
    List<ClassType> all =
        new ArrayList<>(type.hasVirtualBases ? Layouts.of(type).virtualBases() : List.of());
    for (ClassType.Base base : type.bases) {
      if (!base.isVirtual()) all.add(base.type());
    }
    return all;
  }

  void setBase(ClassType base, Typed value) {
    bases.put(base, value);
  }

  void setField(List<Field> path, Typed value) {
    opened.addAll(path.subList(0, path.size() - 1));
    fields.put(path.getLast(), value);
  }

  public void add(Body.MemberInitializer written, Scope scope) {
    if (written.isPack()) Packs.expand(scope, written.span(), element -> addOne(written, element));
    else addOne(written, scope);
  }

  private Typed addOne(Body.MemberInitializer written, Scope scope) {
    Name name = written.target();
    boolean isPlain = !name.isQualified() && name.last().arguments() == null;
    for (Meaning meaning :
        isPlain ? type.scope().find(name.text(), Scope.EVERYWHERE) : List.<Meaning>of()) {
      List<Field> path =
          meaning instanceof Field field
              ? List.of(field)
              : meaning instanceof Meanings.IndirectField indirect ? indirect.path() : null;
      if (path == null) continue;
      Typed value =
          sema.initialization.from(
              path.getLast().type, sema.initialization.analyse(written.initializer(), scope));
      setField(path, value);
      return value;
    }
    if (sema.lookup
            .find(sema.lookup.qualifier(name, scope), name.last(), scope, Lookup.Want.TYPE)
            .isEmpty()
        && isPlain) {
      throw Problem.NOT_A_MEMBER_OR_BASE.at(name.span(), name, type);
    }
    Type named = sema.types.resolve(new TypeExpr.Named(name.span(), name), scope).unqualified();
    if (!(named instanceof ClassType base)
        || (base != type && !basesToConstruct(type).contains(base))) {
      throw Problem.NOT_A_MEMBER_OR_BASE.at(name.span(), name, type);
    }
    Typed value =
        sema.initialization.from(base, sema.initialization.analyse(written.initializer(), scope));
    setBase(base, value);
    return value;
  }

  public FunctionBody body(List<Variable> parameters, Statement.Block block) {
    Typed delegated = bases.get(type);
    if (delegated != null) {
      return new FunctionBody(parameters, List.of(delegated), List.of(), block);
    }
    List<Typed> baseValues = new ArrayList<>();
    // An abstract class is never the complete object, which constructs the virtual bases.
    boolean skipsVirtual = type.hasVirtualBases && Classes.isAbstract(type);
    for (ClassType base : basesToConstruct(type)) {
      if (skipsVirtual && !Layouts.of(type).hasNonVirtualBase(base)) continue;
      Typed value =
          bases.containsKey(base) ? bases.get(base) : sema.initialization.byDefault(base, span);
      if (!(value instanceof Typed.Uninitialized)) baseValues.add(value);
    }
    List<Typed.FieldInit> fieldValues = fieldsOf(type);
    fieldValues.removeIf(field -> field.value() instanceof Typed.Uninitialized);
    return new FunctionBody(parameters, baseValues, fieldValues, block);
  }

  private List<Typed.FieldInit> fieldsOf(SourceClass owner) {
    boolean anyWritten = false;
    for (Field field : owner.fields) {
      anyWritten |= fields.containsKey(field) || opened.contains(field);
    }
    List<Typed.FieldInit> values = new ArrayList<>();
    for (Field field : owner.fields) {
      Typed value = fields.get(field);
      if (opened.contains(field)) {
        value =
            new Typed.ClassInit(
                span,
                field.type.unqualified(),
                List.of(),
                fieldsOf((SourceClass) field.type.unqualified()));
      } else if (value == null && !field.isPadding() && !(owner.isUnion && anyWritten)) {
        value =
            owner == type
                ? sema.initialization.defaultMember(field, span)
                : sema.initialization.defaultMemberOfAggregate(field, span);
        if (value == null && !owner.isUnion) {
          value = sema.initialization.byDefault(field.type, field.span);
        }
      }
      if (value != null) values.add(new Typed.FieldInit(field, value));
    }
    return values;
  }
}
