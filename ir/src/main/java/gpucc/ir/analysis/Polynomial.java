package gpucc.ir.analysis;

import gpucc.ir.Local;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An integer as a constant plus a sum of products of values, modulo the width that it is used at.
 * Terms are kept sorted, so equal sums are equal objects.
 */
public record Polynomial(List<Term> terms, long constant) {
  /** A value, sign- or zero-extended where it is narrower than the sum. */
  public record Atom(Local value, boolean signed) {
    int key() {
      return value.id() * 2 + (signed ? 1 : 0);
    }
  }

  /** A nonzero coefficient times one or more atoms, sorted. */
  public record Term(long coefficient, List<Atom> atoms) {
    int order(Term other) {
      if (atoms.size() != other.atoms.size()) return atoms.size() - other.atoms.size();
      for (int i = 0; i < atoms.size(); i++) {
        int difference = atoms.get(i).key() - other.atoms.get(i).key();
        if (difference != 0) return difference;
      }
      return 0;
    }
  }

  public static Polynomial of(long constant) {
    return new Polynomial(List.of(), constant);
  }

  public static Polynomial of(Local value, boolean signed) {
    return of(1, List.of(new Atom(value, signed)));
  }

  /** One product; the atoms are sorted, and there may be none. */
  public static Polynomial of(long coefficient, List<Atom> atoms) {
    if (atoms.isEmpty() || coefficient == 0) return of(coefficient);
    return new Polynomial(List.of(new Term(coefficient, atoms)), 0);
  }

  public boolean isConstant() {
    return terms.isEmpty();
  }

  public Polynomial withoutConstant() {
    return new Polynomial(terms, 0);
  }

  public int degree() {
    return terms.isEmpty() ? 0 : terms.getLast().atoms().size();
  }

  public Polynomial minus(Polynomial other) {
    return plus(other.times(-1));
  }

  public Polynomial plus(Polynomial other) {
    if (other.terms.isEmpty()) return new Polynomial(terms, constant + other.constant);
    if (terms.isEmpty()) return new Polynomial(other.terms, constant + other.constant);
    List<Term> merged = new ArrayList<>(terms.size() + other.terms.size());
    int i = 0;
    int k = 0;
    while (i < terms.size() || k < other.terms.size()) {
      int order =
          i == terms.size()
              ? 1
              : k == other.terms.size() ? -1 : terms.get(i).order(other.terms.get(k));
      if (order != 0) {
        merged.add(order < 0 ? terms.get(i++) : other.terms.get(k++));
        continue;
      }
      Term term = terms.get(i++);
      long sum = term.coefficient() + other.terms.get(k++).coefficient();
      if (sum != 0) merged.add(new Term(sum, term.atoms()));
    }
    return new Polynomial(merged, constant + other.constant);
  }

  public Polynomial times(long factor) {
    if (factor == 1) return this;
    List<Term> scaled = new ArrayList<>(terms.size());
    for (Term term : terms) {
      if (term.coefficient() * factor != 0) {
        scaled.add(new Term(term.coefficient() * factor, term.atoms()));
      }
    }
    return new Polynomial(scaled, constant * factor);
  }

  public Polynomial times(Polynomial other) {
    Polynomial product = times(other.constant).plus(other.withoutConstant().times(constant));
    for (Term left : terms) {
      for (Term right : other.terms) {
        List<Atom> atoms = new ArrayList<>(left.atoms());
        for (Atom atom : right.atoms()) {
          int at = 0;
          while (at < atoms.size() && atoms.get(at).key() < atom.key()) at++;
          atoms.add(at, atom);
        }
        product = product.plus(of(left.coefficient() * right.coefficient(), atoms));
      }
    }
    return product;
  }

  /** Whether the two differ by a constant at most. */
  public boolean hasSameTerms(Polynomial other) {
    if (terms.size() != other.terms.size()) return false;
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      if (term.coefficient() != other.terms.get(i).coefficient()
          || term.order(other.terms.get(i)) != 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Polynomial that && constant == that.constant && hasSameTerms(that);
  }

  @Override
  public int hashCode() {
    long hash = constant;
    for (Term term : terms) {
      hash = (hash * 31 + term.coefficient()) * 31 + term.atoms().getLast().key();
    }
    return Long.hashCode(hash);
  }
}
