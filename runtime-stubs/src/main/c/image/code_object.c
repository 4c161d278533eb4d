/* The parts of a code object's ELF file that the library looks at before a device gets it. */
#include <elf.h>

#include "image.h"

enum { NOTE_AMDGPU_METADATA = 32 };

static bool read_section(struct bytes file, uint64_t index, Elf64_Shdr *section) {
  Elf64_Ehdr header;
  return bytes_read(file, 0, &header, sizeof header) && index < header.e_shnum &&
         bytes_read(file, header.e_shoff + index * sizeof *section, section, sizeof *section);
}

static struct bytes contents(struct bytes file, const Elf64_Shdr *section) {
  return bytes_part(file, section->sh_offset, section->sh_type == SHT_NOBITS ? 0 : section->sh_size);
}

struct bytes code_object_extent(struct bytes image) {
  Elf64_Ehdr header;
  if (!bytes_start_with(image, ELFMAG) || !bytes_read(image, 0, &header, sizeof header) || header.e_machine != EM_AMDGPU) {
    return (struct bytes){0};
  }
  uint64_t end = header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr);
  Elf64_Shdr section;
  for (uint64_t i = 0; read_section(image, i, &section); i++) {
    if (section.sh_type != SHT_NOBITS && section.sh_offset + section.sh_size > end) end = section.sh_offset + section.sh_size;
  }
  return bytes_part(image, 0, end);
}

void code_object_variables(struct bytes file, void (*visit)(const char *name, void *context), void *context) {
  Elf64_Shdr table, strings;
  for (uint64_t i = 0; read_section(file, i, &table); i++) {
    if ((table.sh_type != SHT_DYNSYM && table.sh_type != SHT_SYMTAB) || !read_section(file, table.sh_link, &strings)) continue;
    struct bytes names = contents(file, &strings);
    if (names.size == 0 || names.start[names.size - 1] != 0) continue;
    Elf64_Sym symbol;
    for (uint64_t at = 0; bytes_read(contents(file, &table), at, &symbol, sizeof symbol); at += sizeof symbol) {
      if (ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT && symbol.st_name < names.size) visit(names.start + symbol.st_name, context);
    }
  }
}

static uint64_t padded(uint64_t size) { return (size + 3) & ~3ull; }

void code_object_metadata_notes(struct bytes file, void (*visit)(struct bytes note, void *context), void *context) {
  Elf64_Shdr section;
  for (uint64_t i = 0; read_section(file, i, &section); i++) {
    if (section.sh_type != SHT_NOTE) continue;
    struct bytes notes = contents(file, &section);
    Elf64_Nhdr note;
    for (uint64_t at = 0; bytes_read(notes, at, &note, sizeof note); at += padded(note.n_descsz)) {
      at += sizeof note + padded(note.n_namesz);
      if (note.n_type == NOTE_AMDGPU_METADATA) visit(bytes_part(notes, at, note.n_descsz), context);
    }
  }
}
