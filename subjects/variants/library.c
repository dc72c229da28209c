#include "subjects/variants/library.h"

#include "base/failure.h"

#include <dlfcn.h>
#include <gridtrial/solver.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

/* The symbol's size tells which fields its gt_variant had. Those added since stay zero. */
bool library_register(void *handle, const char *source) {
    const void *exported = dlsym(handle, "gridtrial_variant");
    const ElfW(Sym) *symbol = NULL;
    if (!exported || !dladdr1(exported, &(Dl_info){0}, (void **)&symbol, RTLD_DL_SYMENT) ||
        !symbol || ELF64_ST_TYPE(symbol->st_info) != STT_OBJECT)
        return false;
    gt_variant *spec = allocated(calloc(1, sizeof *spec));
    memcpy(spec, exported, symbol->st_size < sizeof *spec ? symbol->st_size : sizeof *spec);
    gt_register(spec, source);
    return true;
}
