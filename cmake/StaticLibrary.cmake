# An archive needs the OpenMP runtime of the compiler that built it, whichever compiler links it. Every compiler
# finds gcc's by name, but only clang finds clang's.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    set(runtime_libraries -lgomp -lpthread -lm)
else()
    set(runtime_libraries ${OpenMP_C_LIBRARIES} -lpthread -lm)
endif()

# grapnel_add_static_library(NAME OBJECT_LIBRARY...) adds NAME_static, which is libNAME.a. Its objects are joined
# into one, so that internal names can be made local and never clash with a program's.
function(grapnel_add_static_library name)
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    add_custom_command(
        OUTPUT ${name}.o
        COMMAND ${CMAKE_LINKER} -r -o ${name}.o ${objects}
        COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${name}.o
        DEPENDS ${ARGN} ${objects}
        COMMAND_EXPAND_LISTS)
    add_library(${name}_static STATIC ${name}.o)
    set_target_properties(${name}_static PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C)
    target_link_libraries(${name}_static PRIVATE ${runtime_libraries})
endfunction()
