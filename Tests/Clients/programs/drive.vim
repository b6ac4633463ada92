" Runs $STEPS in Vim, and writes the message that each shows to $SHOWN.
source $EDITORS/almanac.vim
let shown = []
for [name, argument] in json_decode($STEPS)
  messages clear
  execute 'Almanac' .. name argument
  " Vim runs channel callbacks while it sleeps.
  while empty(split(execute('messages'), "\n"))
    sleep 10m
  endwhile
  let shown += split(execute('messages'), "\n")
endfor
call writefile(shown, $SHOWN)
qall!
