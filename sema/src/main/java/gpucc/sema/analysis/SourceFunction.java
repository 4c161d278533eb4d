package gpucc.sema.analysis;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.source.Span;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.tree.FunctionBody;
import gpucc.sema.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A function with its declarations. Its body is analysed when first needed. */
final class SourceFunction extends Function {
  /** One declaration, and the scope in which its names are looked up. */
  record Declaration(Decl.Function syntax, Scope scope) {}

  /** Which special member function this is. */
  enum Special {
    NONE,
    DEFAULT_CONSTRUCTOR,
    COPY_CONSTRUCTOR,
    MOVE_CONSTRUCTOR,
    COPY_ASSIGNMENT,
    MOVE_ASSIGNMENT,
    DESTRUCTOR
  }

  private final Analyzer sema;

  /** Where the name is declared, and more declarations of it may be waiting. */
  final Scope home;

  final List<Declaration> declarations = new ArrayList<>(1);
  @Nullable Declaration definition;

  /** Makes the body of a function that has no syntax for one. */
  @Nullable Supplier<FunctionBody> synthesizer;

  Special special = Special.NONE;
  boolean isExplicit;
  boolean isExplicitSpecialization;

  /** Implicit, or defaulted where it is first declared. */
  boolean isDefaulted;

  /** Why the result type is unknown. */
  @Nullable SemanticError resultError;

  /** What is wrong with the body, to be reported if device code reaches it. */
  List<SemanticError> errors = List.of();

  /** What could be analysed of a body with errors; its uses of the host are errors too. */
  Statement.@Nullable Block faultyBlock;

  /** Whether the functions and variables that the body uses have been checked. */
  boolean isReached;

  private boolean isAnalysed;
  private @Nullable FunctionBody body;

  SourceFunction(
      Analyzer sema,
      Kind kind,
      String name,
      Entity parent,
      Scope home,
      Span span,
      FunctionType type) {
    super(kind, name, parent, span, type);
    this.sema = sema;
    this.home = home;
  }

  boolean isUserProvided() {
    return !isDefaulted && !isDeleted;
  }

  /** Whether it is a defaulted special member that needs no code. */
  boolean isTrivial() {
    if (!isDefaulted || isVirtual) return false;
    FunctionBody synthesized = body();
    return synthesized != null && SpecialMembers.isTrivial(this, synthesized);
  }

  /** Whether it is deleted, also implicitly. */
  boolean isUnusable() {
    return isDeleted || (isDefaulted && body() == null && !errors.isEmpty());
  }

  @Override
  public @Nullable Attribute attribute(String wanted) {
    for (Declaration declaration : declarations) {
      var written = declaration.syntax().specifiers().attribute(wanted);
      if (written != null) return sema.functions.evaluate(written, declaration.scope());
    }
    return null;
  }

  @Override
  public boolean isDefined() {
    if (definition == null || template != null) sema.functions.findDefinition(this);
    return definition != null || synthesizer != null;
  }

  @Override
  public @Nullable FunctionBody body() {
    if (!isAnalysed && isDefined()) {
      isAnalysed = true;
      body = sema.bodies.analyse(this);
    }
    if (!errors.isEmpty()) sema.constants.lastFailure = errors.getFirst();
    return body;
  }
}
