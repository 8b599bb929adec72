/* The convert and generate commands, which write the rows that they read or make. */
#include <string.h>

#include "cli/commands.h"
#include "cli/summary.h"
#include "io/output.h"

pc_status pc_validate_convert(pc_session *session, pc_call *call) {
    if (!call->output)
        return PC_FAIL(&session->context->error, PC_WRONG_CALL, "%s needs -o, the file to write",
                       call->command->name);
    PC_TRY(pc_validate_rows(session, call));
    return pc_validate_output(session, call->output, &call->request.path, 1);
}

pc_status pc_validate_generate(pc_session *session, pc_call *call) {
    if (!call->operand)
        return PC_FAIL(&session->context->error, PC_WRONG_CALL,
                       "generate needs a kind: blobs, uniform or similarity");
    call->recipe.kind = call->operand;
    call->operand = NULL;
    return pc_validate_convert(session, call);
}

pc_status pc_run_convert(pc_session *session, pc_call *call) {
    static const pc_element elements[] = {[PC_FLOAT32] = PC_ELEMENT_FLOAT32,
                                          [PC_FLOAT64] = PC_ELEMENT_FLOAT64,
                                          [PC_UINT8] = PC_ELEMENT_BYTE};
    PC_TRY(pc_load_rows(session, call));
    const pc_input *input = &session->input;
    const pc_table *table = &input->table;
    int64_t suggested = call->recipe.kind ? call->recipe.k : input->k;
    pc_output output = {.name = "data",
                        .element = elements[table->type],
                        .n = table->n,
                        .d = table->d,
                        .k = call->k ? call->k : suggested,
                        .schema = &input->schema,
                        .values = table->values,
                        .rows = table->rows};
    PC_TRY(pc_write(session->context, call->output, &output));
    if (session->context->rank == 0)
        pc_print_input(strcmp(call->output, "-") == 0 ? stderr : stdout, call, input);
    return PC_OK;
}
