package gpucc.frontend.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Visits a tree in source order. Each method goes on to its node's children, so an override calls
 * the inherited one unless it means to pass them over. Bodies are read tolerantly.
 */
public abstract class SyntaxWalker {
  protected final SourceMap map;

  protected SyntaxWalker(SourceMap map) {
    this.map = map;
  }

  public final void declarations(@Nullable List<Decl> list) {
    if (list == null) return;
    for (Decl declaration : list) declaration(declaration);
  }

  public void declaration(Decl declaration) {
    switch (declaration) {
      case Decl.Variable it -> {
        type(it.type());
        initializer(it.initializer());
      }
      case Decl.BitField it -> {
        type(it.type());
        expression(it.width());
      }
      case Decl.Binding it -> initializer(it.initializer());
      case Decl.Function it -> {
        type(it.type());
        if (it.body() != null) body(it.body());
      }
      case Decl.Alias it -> type(it.type());
      case Decl.Class it -> {
        for (Decl.Base base : it.bases()) type(base.type());
        declarations(it.members());
      }
      case Decl.Enum it -> {
        arguments(it.underlying());
        if (it.enumerators() == null) return;
        for (Decl.Enumerator enumerator : it.enumerators()) arguments(enumerator.value());
      }
      case Decl.Template it -> {
        templateParameters(it.parameters());
        declaration(it.declaration());
      }
      case Decl.Namespace it -> declarations(it.members());
      case Decl.Linkage it -> declarations(it.members());
      case Decl.Concept it -> expression(it.constraint());
      case Decl.Using it -> name(it.name());
      case Decl.StaticAssert it -> expression(it.condition());
      case Decl.FriendType it -> type(it.type());
      case Decl.Opaque it -> statements(map.salvage(it));
      default -> {}
    }
  }

  public void body(Body body) {
    Body.Parsed parsed = body.parseTolerantly();
    for (Body.MemberInitializer member : parsed.initializers()) initializer(member.initializer());
    statement(parsed.block());
  }

  private void templateParameters(List<TemplateParameter> parameters) {
    for (TemplateParameter parameter : parameters) {
      if (parameter instanceof TemplateParameter.Value value) type(value.type());
      arguments(parameter.defaultValue(), parameter.constraint());
    }
  }

  public final void initializer(@Nullable Initializer initializer) {
    switch (initializer) {
      case Initializer.Copy it -> expression(it.value());
      case Initializer.Direct it -> all(it.arguments());
      case Initializer.Braced it -> expression(it.list());
      case null -> {}
    }
  }

  private void statements(List<Stmt> list) {
    for (Stmt statement : list) statement(statement);
  }

  private void optional(@Nullable Stmt statement) {
    if (statement != null) statement(statement);
  }

  public void statement(Stmt statement) {
    switch (statement) {
      case Stmt.Compound it -> statements(it.statements());
      case Stmt.Expression it -> expression(it.expression());
      case Stmt.Declaration it -> declarations(it.declarations());
      case Stmt.If it -> {
        controlled(it.init(), it.condition(), it.then());
        optional(it.otherwise());
      }
      case Stmt.Switch it -> controlled(it.init(), it.condition(), it.body());
      case Stmt.While it -> controlled(null, it.condition(), it.body());
      case Stmt.For it -> {
        controlled(it.init(), it.condition(), null);
        arguments(it.step());
        statement(it.body());
      }
      case Stmt.RangeFor it -> {
        optional(it.init());
        declaration(it.variable());
        expression(it.range());
        statement(it.body());
      }
      case Stmt.DoWhile it -> {
        statement(it.body());
        expression(it.condition());
      }
      case Stmt.Case it -> {
        arguments(it.value(), it.last());
        statement(it.body());
      }
      case Stmt.Default it -> statement(it.body());
      case Stmt.Labeled it -> statement(it.body());
      case Stmt.Attributed it -> {
        for (Attribute attribute : it.attributes()) all(attribute.arguments());
        statement(it.body());
      }
      case Stmt.Return it -> arguments(it.value());
      case Stmt.Try it -> {
        statement(it.body());
        statements(it.handlers());
      }
      case Stmt.Asm it -> {
        for (Stmt.AsmOperand operand : it.outputs()) expression(operand.value());
        for (Stmt.AsmOperand operand : it.inputs()) expression(operand.value());
      }
      case Stmt.Invalid it -> statements(it.pieces());
      case Stmt.Empty _, Stmt.Break _, Stmt.Continue _, Stmt.Goto _ -> {}
    }
  }

  private void controlled(
      @Nullable Stmt init, Stmt.@Nullable Condition condition, @Nullable Stmt body) {
    optional(init);
    if (condition instanceof Stmt.Condition.Value it) expression(it.expression());
    if (condition instanceof Stmt.Condition.Declared it) declaration(it.variable());
    optional(body);
  }

  public void expression(Expr expression) {
    switch (expression) {
      case Expr.Id it -> name(it.name());
      case Expr.Binary it -> arguments(it.left(), it.right());
      case Expr.Call it -> {
        expression(it.callee());
        all(it.arguments());
      }
      case Expr.Member it -> {
        expression(it.object());
        name(it.member());
      }
      case Expr.Paren it -> expression(it.inner());
      case Expr.Unary it -> expression(it.operand());
      case Expr.Subscript it -> arguments(it.base(), it.index());
      case Expr.Cast it -> arguments(it.type(), it.operand());
      case Expr.Conditional it -> arguments(it.condition(), it.whenTrue(), it.whenFalse());
      case Expr.Launch it -> {
        expression(it.kernel());
        all(it.configuration());
        all(it.arguments());
      }
      case Expr.Construct it -> {
        type(it.type());
        initializer(it.initializer());
      }
      case Expr.InitList it -> all(it.elements());
      case Expr.FieldDesignator it -> expression(it.value());
      case Expr.IndexDesignator it -> arguments(it.index(), it.value());
      case Expr.TypeQuery it -> arguments(it.operand());
      case Expr.SizeofPack it -> name(it.pack());
      case Expr.Trait it -> all(it.arguments());
      case Expr.PackExpansion it -> expression(it.pattern());
      case Expr.Fold it -> arguments(it.left(), it.right());
      case Expr.New it -> {
        all(it.placement());
        type(it.type());
        initializer(it.initializer());
      }
      case Expr.Delete it -> expression(it.operand());
      case Expr.Suspension it -> arguments(it.operand());
      case Expr.Doubtful it -> expression(it.reading());
      case Expr.Requires it -> {
        for (Parameter parameter : it.parameters()) parameter(parameter);
        for (Expr.Requirement requirement : it.requirements()) arguments(requirement.operand());
      }
      case Expr.Throw it -> arguments(it.operand());
      case Expr.StatementExpr it -> statement(it.body());
      case Expr.Lambda it -> {
        for (Expr.Capture capture : it.captures()) capture(capture);
        insideLambda(it);
      }
      case Expr.IntegerLiteral _,
          Expr.FloatLiteral _,
          Expr.BoolLiteral _,
          Expr.NullLiteral _,
          Expr.StringLiteral _,
          Expr.This _ -> {}
    }
  }

  protected void capture(Expr.Capture capture) {
    initializer(capture.initializer());
  }

  /** All of a lambda but its captures. */
  public final void insideLambda(Expr.Lambda lambda) {
    templateParameters(lambda.templateParameters());
    type(lambda.type());
    arguments(lambda.specifiers().constraint());
    statement(lambda.body());
  }

  public void type(TypeExpr type) {
    switch (type) {
      case TypeExpr.Named it -> name(it.name());
      case TypeExpr.Elaborated it -> name(it.name());
      case TypeExpr.Decltype it -> expression(it.operand());
      case TypeExpr.Trait it -> all(it.arguments());
      case TypeExpr.Qualified it -> type(it.type());
      case TypeExpr.Attributed it -> {
        type(it.type());
        all(it.attribute().arguments());
      }
      case TypeExpr.Pointer it -> type(it.pointee());
      case TypeExpr.Reference it -> type(it.referent());
      case TypeExpr.MemberPointer it -> {
        type(it.pointee());
        name(it.owner());
      }
      case TypeExpr.Array it -> arguments(it.element(), it.size());
      case TypeExpr.Function it -> {
        for (Parameter parameter : it.parameters()) parameter(parameter);
        arguments(it.noexcept(), it.result());
      }
      case TypeExpr.PackExpansion it -> type(it.pattern());
      case TypeExpr.Builtin _, TypeExpr.Auto _ -> {}
    }
  }

  protected void parameter(Parameter parameter) {
    arguments(parameter.type(), parameter.defaultValue());
  }

  /** A name that is used, not one that is declared. */
  protected void name(Name name) {
    for (Name.Part qualifier : name.qualifiers()) part(qualifier);
    part(name.last());
  }

  private void part(Name.Part part) {
    switch (part) {
      case Name.Identifier it -> {
        if (it.arguments() != null) all(it.arguments());
      }
      case Name.Conversion it -> type(it.type());
      case Name.Destructor it -> part(it.type());
      case Name.Decltype it -> type(new TypeExpr.Decltype(it.span(), it.operand(), false));
    }
  }

  private void all(List<? extends TemplateArgument> nodes) {
    for (TemplateArgument node : nodes) arguments(node);
  }

  private void arguments(@Nullable TemplateArgument... nodes) {
    for (TemplateArgument node : nodes) {
      if (node instanceof Expr expression) expression(expression);
      if (node instanceof TypeExpr type) type(type);
    }
  }
}
