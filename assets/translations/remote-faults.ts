/** Each says what went wrong with a link, and what to do. The command line uses them too. */
export const ENGLISH_FAULTS = {
  dropped: 'The link was cut. Check that the machine is up and on the network.',
  silent: 'It does not answer. Check that the machine is awake and on the network.',
  unreachable: 'It cannot be reached. Check that the same host or command works in a terminal.',
  keyRefused:
    'It refused your key, and Bullpen never asks for a password. Load the key with ssh-add, or install it there with ssh-copy-id.',
  hostKeyUnknown: 'Its host key is not known yet. Connect once with ssh in a terminal, and check the fingerprint.',
  hostKeyChanged: 'Its host key has changed. Find out why before you remove the old one with ssh-keygen -R.',
  noProgram: 'The program that makes the link cannot be started. Install it here, or give its full path.',
  noBullpen:
    'Bullpen was not found there. Install it on that machine, or add the machine again with the path to bullpen.',
  noNode: 'Bullpen is there, but Node is not on its PATH. Install Node 20 or later on that machine.',
  olderThere: 'Its Bullpen is too old for this one. Update Bullpen on that machine.',
  newerThere: 'Its Bullpen is too new for this one. Update Bullpen on this machine.',
  garbled:
    'What it sent is not a Bullpen stream. The command must run bullpen stream with no terminal, and nothing else may print to it.',
  tooMuch: 'It sent more than an office can hold. Have bullpen stream read fewer folders there.',
  badEntry: 'Its file cannot be read. Remove the machine and add it again.',
};

export const KOREAN_FAULTS: typeof ENGLISH_FAULTS = {
  dropped: '연결이 끊겼습니다. 그 컴퓨터가 켜져 있고 네트워크에 연결되어 있는지 확인하세요.',
  silent: '응답이 없습니다. 그 컴퓨터가 깨어 있고 네트워크에 연결되어 있는지 확인하세요.',
  unreachable: '연결할 수 없습니다. 같은 호스트나 명령이 터미널에서 되는지 확인하세요.',
  keyRefused:
    '키가 거부되었습니다. Bullpen은 비밀번호를 묻지 않습니다. ssh-add로 키를 불러오거나 ssh-copy-id로 그 컴퓨터에 등록하세요.',
  hostKeyUnknown: '아직 모르는 호스트 키입니다. 터미널에서 ssh로 한 번 접속해 지문을 확인하세요.',
  hostKeyChanged: '호스트 키가 바뀌었습니다. 이유를 확인한 다음 ssh-keygen -R로 이전 키를 지우세요.',
  noProgram: '연결에 쓰는 프로그램을 실행할 수 없습니다. 이 컴퓨터에 설치하거나 전체 경로를 적으세요.',
  noBullpen: '그 컴퓨터에서 Bullpen을 찾지 못했습니다. 설치하거나, bullpen의 경로를 적어 다시 추가하세요.',
  noNode: 'Bullpen은 있지만 PATH에 Node가 없습니다. 그 컴퓨터에 Node 20 이상을 설치하세요.',
  olderThere: '그 컴퓨터의 Bullpen이 너무 오래되었습니다. 그쪽을 업데이트하세요.',
  newerThere: '그 컴퓨터의 Bullpen이 더 새 버전입니다. 이 컴퓨터의 Bullpen을 업데이트하세요.',
  garbled:
    '받은 내용이 Bullpen 스트림이 아닙니다. 명령은 터미널 없이 bullpen stream을 실행해야 하고, 다른 출력이 섞이면 안 됩니다.',
  tooMuch: '사무실에 담을 수 있는 양보다 많이 보냈습니다. 그 컴퓨터에서 bullpen stream이 읽는 폴더를 줄이세요.',
  badEntry: '설정 파일을 읽을 수 없습니다. 이 컴퓨터 항목을 지우고 다시 추가하세요.',
};
