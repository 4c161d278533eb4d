package gpucc.frontend.parse;

import gpucc.frontend.ast.BinaryOperator;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Parameter;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.ast.TypeSyntax;
import gpucc.frontend.diagnostics.FrontendMessage;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds C++20's constraints, all as plain expressions, from their several spellings. */
final class Constraints {
  /** The host's standard headers are not read, so their concepts are known by name. */
  private static final String STANDARD_CONCEPTS =
      """
       assignable_from bidirectional_iterator bidirectional_range borrowed_range common_range \
      common_reference_with common_with constructible_from contiguous_iterator contiguous_range \
      convertible_to copy_constructible copyable default_initializable derived_from destructible \
      equality_comparable equality_comparable_with equivalence_relation floating_point \
      forward_iterator forward_range incrementable indirect_binary_predicate \
      indirect_equivalence_relation indirect_strict_weak_order indirect_unary_predicate \
      indirectly_comparable indirectly_copyable indirectly_copyable_storable indirectly_movable \
      indirectly_movable_storable indirectly_readable indirectly_regular_unary_invocable \
      indirectly_swappable indirectly_unary_invocable indirectly_writable input_iterator \
      input_or_output_iterator input_range integral invocable mergeable movable move_constructible \
      output_iterator output_range permutable predicate random_access_iterator random_access_range \
      range regular regular_invocable relation same_as semiregular sentinel_for signed_integral \
      sized_range sized_sentinel_for sortable strict_weak_order swappable swappable_with \
      three_way_comparable three_way_comparable_with totally_ordered totally_ordered_with \
      uniform_random_bit_generator unsigned_integral view viewable_range weakly_incrementable \
      """;

  private Constraints() {}

  static boolean isStandardConcept(String name) {
    return STANDARD_CONCEPTS.contains(" " + name + " ");
  }

  /** A template's parameters, of which the last takes over the requires-clause. */
  static List<TemplateParameter> withClause(List<TemplateParameter> head, @Nullable Expr clause) {
    if (clause == null) return head;
    if (head.isEmpty()) {
      throw new SyntaxError(clause.span(), FrontendMessage.EXPECTED, "a template parameter");
    }
    TemplateParameter last = head.removeLast();
    Expr own = last.constraint();
    head.add(
        last.with(
            own == null
                ? clause
                : new Expr.Binary(clause.span(), BinaryOperator.LOGICAL_AND, own, clause)));
    return head;
  }

  /** <code>{ value } noexcept -> concept;</code> as up to three plain requirements. */
  static void addCompound(
      Expr value, boolean isNoexcept, @Nullable Name concept, List<Expr.Requirement> out) {
    Span span = value.span();
    out.add(new Expr.Requirement(value, false));
    if (isNoexcept) {
      out.add(new Expr.Requirement(new Expr.TypeQuery(span, Expr.Query.NOEXCEPT, value), true));
    }
    if (concept == null) return;
    TypeExpr type = new TypeExpr.Decltype(span, new Expr.Paren(span, value), false);
    out.add(new Expr.Requirement(TypeSyntax.constraint(concept, type, false), true));
  }

  /** A function with {@code auto} parameters as the template that it abbreviates. */
  static Decl abbreviated(Decl.Function function) {
    boolean hasAuto = false;
    for (Parameter parameter : function.type().parameters()) {
      hasAuto |= TypeSyntax.leafOf(parameter.type()) instanceof TypeExpr.Auto;
    }
    if (!hasAuto) return function;
    List<TemplateParameter> invented = new ArrayList<>();
    TypeExpr.Function type =
        TypeSyntax.nameAutos(function.type(), function.type().qualifiers(), invented);
    return new Decl.Template(
        function.span(),
        invented,
        new Decl.Function(
            function.span(),
            function.specifiers(),
            function.kind(),
            type,
            function.name(),
            function.definition(),
            function.body()));
  }

  static boolean isAbbreviated(Decl declaration) {
    return declaration instanceof Decl.Template template
        && template.span().equals(template.declaration().span());
  }

  /**
   * The template with a head. Invented parameters join it, unless it belongs to the function's
   * class; {@code heads} counts it and those before it.
   */
  static Decl template(Span span, List<TemplateParameter> head, Decl inner, int heads) {
    if (isAbbreviated(inner)
        && inner instanceof Decl.Template(_, var invented, Decl.Function function)) {
      int ofClasses = 0;
      for (Name.Part part : function.name().qualifiers()) {
        if (part.arguments() != null) ofClasses++;
      }
      if (heads > ofClasses) {
        head.addAll(invented);
        return new Decl.Template(span, head, function);
      }
    }
    return new Decl.Template(span, head, inner);
  }
}
