package gpucc.sema.declare;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Tag;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Template;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.template.Templates;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Declares classes, and finds and analyses their definitions. */
public final class ClassDeclarations {
  private final DeclarationContext sema;

  ClassDeclarations(DeclarationContext sema) {
    this.sema = sema;
  }

  static String linkageName(Name name, @Nullable String typedefName) {
    return name.text().startsWith(Decl.UNNAMED_PREFIX)
        ? Objects.requireNonNullElse(typedefName, "")
        : name.text();
  }

  void declare(Decl.Class syntax, @Nullable Header header, Scope home) {
    Name name = syntax.name();
    List<TemplateArgument> written = name.last().arguments();
    if (header == null) {
      declare(syntax, home);
    } else if (written == null) {
      sema.templates.declare(Template.Kind.CLASS, name.text(), header, home);
    } else {
      sema.templates.addPartial(sema.templates.primary(Template.Kind.CLASS, name, home), header);
    }
  }

  public SourceClass declare(Decl.Class syntax, Scope home) {
    SourceClass type = findOrCreate(syntax, home);
    type.isUnion = syntax.tag() == Tag.UNION;
    if (syntax.members() == null) {
      type.alignment =
          Math.max(type.alignment, sema.attributes.alignment(syntax.specifiers(), null, home));
      return type;
    }
    // A member class of one specialization may be defined anew.
    boolean specializes = syntax.name().isQualified() && home.owner.isTemplated();
    if ((type.definition != null && !specializes) || type.state != SourceClass.State.DECLARED) {
      throw Problem.REDEFINITION.at(syntax.span(), type).withNote(type.span, Problem.NOTE_PREVIOUS);
    }
    type.definition = new SourceClass.Definition(syntax, type.home);
    type.span = syntax.span();
    if (!home.isTemplated
        && !syntax.span().isBundled()
        && sema.declarations.concernsDevice(syntax)) {
      sema.unit.deviceClasses.add(type);
    }
    return type;
  }

  private SourceClass findOrCreate(Decl.Class syntax, Scope home) {
    Name name = syntax.name();
    List<TemplateArgument> written = name.last().arguments();
    if (written != null) {
      SourceTemplate template = sema.templates.primary(Template.Kind.CLASS, name, home);
      SourceClass type =
          sema.templates.classOf(
              template, sema.templates.fullArguments(template, written, home, name.span()));
      type.isExplicitSpecialization = true;
      return type;
    }
    for (Meaning meaning : Lookup.earlier(name, home)) {
      // The user may define a class that a bundled header has too, such as a vector type.
      if (meaning instanceof SourceClass known
          && known != home.owner
          && (known.definition == null
              || syntax.members() == null
              || known.span.isBundled() == syntax.span().isBundled())) {
        return known;
      }
    }
    SourceClass type =
        new SourceClass(sema, linkageName(name, syntax.typedefName()), home, syntax.span());
    type.discriminator = sema.unit.discriminator(home.owner, type.name);
    home.add(name.text(), type, syntax.span());
    return type;
  }

  private void findDefinition(SourceClass type) {
    if (type.definition != null) return;
    type.home.find(type.name, Scope.EVERYWHERE);
    if (type.definition != null || type.isExplicitSpecialization) return;
    SourceTemplate template = (SourceTemplate) type.template;
    if (type.parent instanceof SourceClass owner && owner.isTemplated()) {
      adoptOutOfLine(type, template, owner);
    }
    Templates.Chosen chosen =
        template == null
            ? null
            : sema.templates.choose(template, type.templateArguments, type.span);
    if (chosen == null) return;
    type.definition = new SourceClass.Definition((Decl.Class) chosen.declaration(), chosen.scope());
    type.partial = chosen.partial();
  }

  private void adoptOutOfLine(
      SourceClass type, @Nullable SourceTemplate template, SourceClass owner) {
    if (template != null && template.hasOutOfLineParts) return;
    for (OutOfLine.Bound bound : sema.outOfLine.find(type.name, owner)) {
      if (!(bound.declaration() instanceof Decl.Class syntax)) continue;
      List<TemplateParameter> own = bound.own();
      if (template == null) {
        type.definition = new SourceClass.Definition(syntax, bound.scope());
      } else if (own != null) {
        Header header = new Header(own, syntax, bound.scope());
        template.hasOutOfLineParts = true;
        if (syntax.name().last().arguments() == null) template.headers.add(header);
        else sema.templates.addPartial(template, header);
      }
    }
  }

  public void define(SourceClass type) {
    findDefinition(type);
    SourceClass.Definition definition = type.definition;
    if (definition == null || type.state != SourceClass.State.DECLARED) return;
    sema.unit.classes.add(type);
    sema.unit.at(
        type.span,
        definition.scope(),
        () -> {
          new ClassBuilder(sema, type, definition).build();
          return type;
        });
  }
}
