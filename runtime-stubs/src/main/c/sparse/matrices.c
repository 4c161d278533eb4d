#include "matrices.h"

#include "../device/emulator.h"

void entries_add(struct entries *entries, struct entry entry) {
  if (entries->count == entries->capacity) entries->each = resized(entries->each, entries->capacity = 2 * entries->count + 16, sizeof entry);
  entries->each[entries->count++] = entry;
}

static int compare(const void *first, const void *second, void *by_rows) {
  const struct entry *a = first, *b = second;
  int rows = (a->row > b->row) - (a->row < b->row), columns = (a->column > b->column) - (a->column < b->column);
  return (by_rows ? rows ?: columns : columns ?: rows) ?: (a->place > b->place) - (a->place < b->place);
}

void entries_sort(struct entries *entries, bool by_rows) {
  if (entries->count > 0) qsort_r(entries->each, entries->count, sizeof(struct entry), compare, by_rows ? entries : NULL);
}

void entries_merge(struct entries *entries) {
  int64_t kept = 0;
  FOR_EACH(entry, *entries) {
    struct entry *last = kept ? &entries->each[kept - 1] : NULL;
    if (last && last->row == entry->row && last->column == entry->column) last->value += entry->value;
    else entries->each[kept++] = *entry;
  }
  entries->count = kept;
}

int64_t *row_starts(const struct entries *entries, int64_t rows) {
  int64_t *starts = zeroed((rows + 1) * sizeof *starts);
  FOR_EACH(entry, *entries) starts[entry->row + 1]++;
  for (int64_t row = 0; row < rows; row++) starts[row + 1] += starts[row];
  return starts;
}

static size_t index_size(int type) { return type == INT64 ? 8 : 4; }
static int64_t index_at(int type, const void *indices, int64_t i) { return type == INT64 ? ((int64_t *)indices)[i] : ((int32_t *)indices)[i]; }

static void set_index(int type, void *indices, int64_t i, int64_t value) {
  if (type == INT64) ((int64_t *)indices)[i] = value;
  else ((int32_t *)indices)[i] = value;
}

static bool is_compressed(struct sparse matrix) { return matrix.format == CSR || matrix.format == CSC; }
static int64_t line_count(struct sparse matrix) { return matrix.format == CSC ? matrix.columns : matrix.rows; }

static hipError_t declare(run_t run, struct sparse m, int64_t count, enum part part, bool writes) {
  int64_t majors = is_compressed(m) ? line_count(m) + 1 : m.format == COO && part > COUNTS ? count : 0;
  TRY(run_uses(run, is_compressed(m) ? "offsets" : "indices", m.major, majors * index_size(m.major_type), writes));
  if (part >= INDICES && !m.lacks_minor) TRY(run_uses(run, "indices", m.minor, count * index_size(m.minor_type), writes));
  return part == VALUES && !m.lacks_values ? run_uses(run, "values", m.values, count * element_size(m.type), writes) : hipSuccess;
}

hipError_t sparse_read(run_t run, struct sparse m, int operation, struct entries *entries) {
  TRY(declare(run, m, m.count, VALUES, false));
  int64_t first = 0, last = m.count, line = 0;
  if (is_compressed(m)) {
    first = last = index_at(m.major_type, m.major, 0) - m.base;
    for (int64_t i = 1; i <= line_count(m); i++) {
      int64_t next = index_at(m.major_type, m.major, i) - m.base;
      if (last < 0 || next < last || next > m.count) return emulated_gpuccFault(run, "has a matrix whose offsets fall, or pass its number of entries");
      last = next;
    }
  }
  for (int64_t i = first; i < last; i++) {
    while (is_compressed(m) && i >= index_at(m.major_type, m.major, line + 1) - m.base) line++;
    int64_t major = m.format == COO ? index_at(m.major_type, m.major, i) - m.base : line;
    int64_t minor = m.lacks_minor ? 0 : index_at(m.minor_type, m.minor, i) - m.base;
    bool minor_is_row = m.format == CSC || m.format == VECTOR;
    uint64_t row = minor_is_row ? minor : major, column = minor_is_row ? major : minor;
    if (row >= m.rows || column >= m.columns) return emulated_gpuccFault(run, "has a matrix with an index that is out of range");
    number value = m.lacks_values ? 0 : element_at(m.type, m.values, i);
    entries_add(entries, (struct entry){operation ? column : row, operation ? row : column, i, operation == CONJUGATED ? conj(value) : value});
  }
  return hipSuccess;
}

hipError_t sparse_write(run_t run, struct sparse m, const struct entries *entries, enum part part) {
  if (part == COUNTS && !m.major) return hipSuccess;
  if (part > COUNTS && m.count != ANY_COUNT && m.count < entries->count) return emulated_gpuccFault(run, "has more entries than its result has room for");
  TRY(declare(run, m, entries->count, part, true));
  int64_t line = 0;
  for (int64_t i = 0; i < entries->count; i++) {
    struct entry entry = entries->each[i];
    int64_t major = m.format == CSC ? entry.column : entry.row;
    while (is_compressed(m) && line <= major) set_index(m.major_type, m.major, line++, i + m.base);
    if (part == COUNTS) continue;
    if (m.format == COO) set_index(m.major_type, m.major, i, major + m.base);
    if (!m.lacks_minor) set_index(m.minor_type, m.minor, i, (m.format == CSC ? entry.row : entry.column) + m.base);
    if (part == VALUES && !m.lacks_values) set_element(m.type, m.values, i, entry.value);
  }
  while (is_compressed(m) && line <= line_count(m)) set_index(m.major_type, m.major, line++, entries->count + m.base);
  return hipSuccess;
}

hipError_t sparse_update(run_t run, struct sparse m, const struct entries *entries) {
  TRY(run_uses(run, "values", m.values, m.count * element_size(m.type), true));
  FOR_EACH(entry, *entries) set_element(m.type, m.values, entry->place, entry->value);
  return hipSuccess;
}

struct sparse sparse_member(struct sparse m, int member) {
  if (m.members == 1) return m;
  m.major += member * m.major_stride * index_size(m.major_type);
  m.minor += member * m.stride * index_size(m.minor_type);
  m.values += member * m.stride * element_size(m.type);
  return m;
}

struct dense dense_member(struct dense m, int member) {
  if (m.members > 1) m.values += member * m.stride * element_size(m.type);
  return m;
}

static hipError_t declare_dense(run_t run, struct dense m, bool writes) {
  size_t size = element_size(m.type);
  bool by_rows = m.order == BY_ROWS;
  return run_uses_rows(run, "a dense array", m.values, m.step * size, (by_rows ? m.columns : m.rows) * size, by_rows ? m.rows : m.columns, writes);
}

static int64_t place_of(struct dense m, int64_t row, int64_t column) { return m.order == BY_ROWS ? row * m.step + column : row + column * m.step; }

hipError_t dense_read(run_t run, struct dense m, int operation, number **values) {
  TRY(declare_dense(run, m, false));
  *values = zeroed((m.rows * m.columns + 1) * sizeof(number));
  for (int64_t i = 0; i < m.rows; i++) {
    for (int64_t j = 0; j < m.columns; j++) {
      number value = element_at(m.type, m.values, place_of(m, i, j));
      (*values)[operation ? j * m.rows + i : i * m.columns + j] = operation == CONJUGATED ? conj(value) : value;
    }
  }
  return hipSuccess;
}

hipError_t dense_write(run_t run, struct dense m, const number *values) {
  TRY(declare_dense(run, m, true));
  for (int64_t i = 0; i < m.rows; i++) {
    for (int64_t j = 0; j < m.columns; j++) set_element(m.type, m.values, place_of(m, i, j), *values++);
  }
  return hipSuccess;
}
