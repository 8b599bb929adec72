# parclust_layer(NAME [SOURCES ...] [USES ...]) makes the current folder the target pc_NAME.
#
# A layer's headers are included as "folder/header.h", and are found only by the targets that use
# it. So an include that points the wrong way does not compile.
function(parclust_layer name)
  cmake_parse_arguments(LAYER "" "" "SOURCES;USES" ${ARGN})
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(view ${PROJECT_BINARY_DIR}/layers/${folder})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/${folder} SYMBOLIC)
  if(LAYER_SOURCES)
    add_library(pc_${name} STATIC ${LAYER_SOURCES})
    set(scope PUBLIC)
  else()
    add_library(pc_${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(pc_${name} ${scope} ${view})
  target_link_libraries(pc_${name} ${scope} ${LAYER_USES})
endfunction()
