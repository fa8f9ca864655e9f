// Letters take the places of a ring in turn. Each 64-bit word of a letter has four bytes of its text below
// the letter's number. A word is written whole, so the host needs no fence to know that it is the right one.
#include "opencl/mailbox.h"

#include "base/portable.h"
#include "base/trace.h"
#include "opencl/device_state.h"

extern const KernelFile post_cl;

enum { PLACES = 256, WORDS_PER_LETTER = 32, BYTES_PER_WORD = 4 };
enum { MAILBOX_BYTES = sizeof(uint64_t) * PLACES * WORDS_PER_LETTER };

_Static_assert(DEVICE_VALUE_LIMIT <= WORDS_PER_LETTER * BYTES_PER_WORD, "a letter must hold any sum");

static Mailbox *const mailbox = &process_device.mailbox;

// ---- Opening and closing

static cl_int enqueue_map(cl_command_queue handle, const void *data, cl_event *event) {
    (void)data;
    cl_int code = CL_SUCCESS;
    mailbox->words = clEnqueueMapBuffer(handle, mailbox->memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                        MAILBOX_BYTES, 0, NULL, event, &code);
    return code;
}

static cl_int enqueue_unmap(cl_command_queue handle, const void *data, cl_event *event) {
    (void)data;
    return clEnqueueUnmapMemObject(handle, mailbox->memory, (void *)mailbox->words, 0, NULL, event);
}

static GrB_Info submit_mapping(Command command) {
    unsigned own = queue_current();
    queue_use(QUEUE_MAPPING);
    GrB_Info status = queue_submit(command, NULL);
    queue_use(own);
    return status;
}

static cl_mem create(cl_mem_flags flags, size_t bytes, void *contents) {
    cl_mem memory = clCreateBuffer(opencl_context(), flags, bytes, contents, NULL);
    opencl_count_objects(memory != NULL);
    return memory;
}

static bool open_mailbox(void) {
    mailbox->memory = create(CL_MEM_ALLOC_HOST_PTR, MAILBOX_BYTES, NULL);
    mailbox->counter = create(CL_MEM_COPY_HOST_PTR, sizeof(uint64_t), &(uint64_t){0});
    if (!mailbox->memory || !mailbox->counter ||
        submit_mapping((Command){.enqueue = enqueue_map}) != GrB_SUCCESS)
        return false;
    memset((void *)mailbox->words, 0, MAILBOX_BYTES);
    return true;
}

bool mailbox_is_usable(void) {
    if (!device_tuning()->use_ptx || !opencl_device()->ptx_generation || queue_current() != QUEUE_DEFAULT)
        return false;
    if (!mailbox->is_open && !atomic_exchange(&mailbox->was_tried, true))
        mailbox->is_open = open_mailbox();
    return mailbox->is_open;
}

static void release(cl_mem *memory) {
    if (*memory) {
        clReleaseMemObject(*memory);
        opencl_count_objects(-1);
    }
    *memory = NULL;
}

// A kernel that is still running may yet post a letter.
void mailbox_close(void) {
    if (mailbox->words) {
        (void)event_wait((Event){QUEUE_DEFAULT, UINT64_MAX});
        (void)submit_mapping((Command){.enqueue = enqueue_unmap});
    }
    release(&mailbox->memory);
    release(&mailbox->counter);
    mailbox->words = NULL;
    mailbox->is_open = mailbox->was_tried = false;
}

// ---- Letters

static volatile uint64_t *place_of(uint64_t letter) {
    return mailbox->words + letter % PLACES * WORDS_PER_LETTER;
}

uint64_t mailbox_add_letter(KernelArguments *arguments, bool posts) {
    uint64_t letter = posts ? ++mailbox->latest : 0, address = posts ? (uintptr_t)place_of(letter) : 0;
    cl_mem counter = posts ? mailbox->counter : NULL;
    arguments_add_value(arguments, &counter, sizeof(cl_mem));
    arguments_add_value(arguments, &address, sizeof address);
    arguments_add_value(arguments, &letter, sizeof letter);
    return letter;
}

// Past the time limit, a download adds little to the wait, and it can tell whether the device has failed.
static bool await(void *to, uint64_t letter, size_t bytes) {
    static const double time_limit = 1e-3;
    if (mailbox->latest - letter >= PLACES || queue_flush() != GrB_SUCCESS)
        return false;
    double start = clock_seconds();
    for (size_t done = 0; done < bytes;) {
        uint64_t word = place_of(letter)[done / BYTES_PER_WORD];
        if (word >> 32 == (uint32_t)letter) {
            memcpy((char *)to + done, &(uint32_t){(uint32_t)word}, lesser(BYTES_PER_WORD, bytes - done));
            done += BYTES_PER_WORD;
        } else if (clock_seconds() - start > time_limit) {
            return false;
        }
    }
    return true;
}

// The kernel is compiled in the background, once a program has made a few dozen small downloads.
static uint64_t post(Address from, size_t bytes) {
    static const double heat_per_download = 1.0 / 256;
    static const Recipe recipe = {.file = &post_cl, .group_size = WORDS_PER_LETTER};
    Kernel *kernel = NULL;
    if (!program_is_hot(&process_device, &recipe, heat_per_download, true) ||
        program_prepare(&kernel, &process_device, &recipe, "post_bytes", NULL) != GrB_SUCCESS)
        return 0;
    KernelArguments arguments;
    arguments.count = arguments.access_count = 0;
    uint64_t letter = mailbox_add_letter(&arguments, true);
    arguments_add_block(&arguments, from.block, false);
    arguments_add_value(&arguments, &(uint64_t){from.offset}, sizeof(uint64_t));
    arguments_add_value(&arguments, &(uint64_t){bytes}, sizeof(uint64_t));
    return program_launch(&process_device, kernel, 1, &arguments) == GrB_SUCCESS ? letter : 0;
}

// Memory that the caller made may be barred to kernels.
bool mailbox_fetch(void *to, Address from, size_t bytes) {
    if (bytes > (size_t)WORDS_PER_LETTER * BYTES_PER_WORD || !from.block->is_pooled || opencl_has_failed() ||
        !mailbox_is_usable())
        return false;
    uint64_t letter = from.offset == 0 ? from.block->letter : 0;
    if (!letter)
        letter = post(from, bytes);
    return letter && await(to, letter, bytes);
}
