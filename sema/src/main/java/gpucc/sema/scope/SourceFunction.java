package gpucc.sema.scope;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.source.Span;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Statement;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A function with its declarations. Its body is analysed when first needed. */
public final class SourceFunction extends Function {
  /** One declaration, and the scope in which its names are looked up. */
  public record Declaration(Decl.Function syntax, Scope scope) {}

  /** Which special member function this is. */
  public enum Special {
    NONE,
    DEFAULT_CONSTRUCTOR,
    COPY_CONSTRUCTOR,
    MOVE_CONSTRUCTOR,
    COPY_ASSIGNMENT,
    MOVE_ASSIGNMENT,
    DESTRUCTOR
  }

  private final Context sema;

  /** Where the name is declared, and more declarations of it may be waiting. */
  public final Scope home;

  public final List<Declaration> declarations = new ArrayList<>(1);
  public @Nullable Declaration definition;

  /** Makes the body of a function that has no syntax for one. */
  public @Nullable Supplier<FunctionBody> synthesizer;

  public Special special = Special.NONE;
  public boolean isExplicit;
  public boolean isExplicitSpecialization;

  /** Implicit, or defaulted where it is first declared. */
  public boolean isDefaulted;

  /** Why the result type is unknown. */
  public @Nullable SemanticError resultError;

  /** What is wrong with the body, to be reported if device code reaches it. */
  public List<SemanticError> errors = List.of();

  /** What could be analysed of a body with errors; its uses of the host are errors too. */
  public Statement.@Nullable Block faultyBlock;

  /** Whether the functions and variables that the body uses have been checked. */
  public boolean isReached;

  private boolean isAnalysed;
  private @Nullable FunctionBody body;

  public SourceFunction(
      Context sema,
      Kind kind,
      String name,
      Entity parent,
      Scope home,
      Span span,
      FunctionType type) {
    super(kind, name, parent, span, type);
    this.sema = sema.viewedFrom(null);
    this.home = home;
  }

  public boolean isUserProvided() {
    return !isDefaulted && !isDeleted;
  }

  /** Whether it is a defaulted special member that needs no code. */
  public boolean isTrivial() {
    if (!isDefaulted || isVirtual || special == Special.NONE) return false;
    FunctionBody synthesized = body();
    return synthesized != null && needsNoCode(synthesized);
  }

  /** Whether it is deleted, also implicitly. */
  public boolean isUnusable() {
    return isDeleted || (isDefaulted && body() == null && !errors.isEmpty());
  }

  @Override
  public @Nullable Attribute attribute(String wanted) {
    for (Declaration declaration : declarations) {
      var written = declaration.syntax().specifiers().attribute(wanted);
      if (written != null) return sema.definitions.evaluate(written, declaration.scope());
    }
    return null;
  }

  @Override
  public boolean isDefined() {
    if (definition == null || template != null) sema.definitions.findDefinition(this);
    return definition != null || synthesizer != null;
  }

  @Override
  public @Nullable FunctionBody body() {
    if (!isAnalysed && isDefined()) {
      isAnalysed = true;
      body = sema.definitions.body(this);
    }
    if (!errors.isEmpty()) sema.unit.lastFailure = errors.getFirst();
    return body;
  }

  /** The default argument of a parameter, with the declaration that gives it; or null. */
  public @Nullable DefaultArgument defaultArgument(int index) {
    for (Declaration declaration : declarations) {
      List<Parameter> written = declaration.syntax().type().parameters();
      if (written.isEmpty()) continue;
      int place =
          written.getLast().isPack() ? index : written.size() - (type.parameters().size() - index);
      Expr value = place >= 0 && place < written.size() ? written.get(place).defaultValue() : null;
      if (value != null) return new DefaultArgument(value, declaration.scope());
    }
    return null;
  }

  /** A default argument, which is analysed anew for each call. */
  public record DefaultArgument(Expr value, Scope scope) {}

  private boolean needsNoCode(FunctionBody body) {
    SourceClass owner = (SourceClass) owner();
    if (special == Special.DESTRUCTOR) {
      boolean trivial = true;
      for (ClassType.Base base : owner.bases) trivial &= base.type().destructor() == null;
      for (Field field : owner.fields) trivial &= field.type.destructor() == null;
      return trivial || owner.isUnion;
    }
    if (owner.isPolymorphic || owner.hasVirtualBases) return false;
    if (special == Special.DEFAULT_CONSTRUCTOR) {
      return body.baseInitializers().isEmpty() && body.fieldInitializers().isEmpty();
    }
    for (Typed value : body.baseInitializers()) {
      if (!Trees.isLoad(value)) return false;
    }
    for (Typed.FieldInit field : body.fieldInitializers()) {
      if (!field.field().type.isReference() && !Trees.isLoad(field.value())) return false;
    }
    for (Statement step : body.block().statements()) {
      if (!Trees.isByteCopy(step)) return false;
    }
    return true;
  }
}
