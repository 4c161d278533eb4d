project('example', 'cuda', default_options: ['warning_level=2'])
executable('program', 'main.cu')
