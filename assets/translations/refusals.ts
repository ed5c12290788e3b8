/** What the host says when it refuses a machine, a link or an address. It speaks English, as the commands do. */
const KOREAN: [said: RegExp, korean: string][] = [
  [/^A host is what/, '호스트는 ssh에 적는 그대로 적습니다. 예: build-box, me@10.0.0.5, ssh://me@build-box:2222'],
  [/^The command is empty/, '명령이 비어 있습니다.'],
  [/^(?:A name has|Give it a name of) 1 to (\d+)/, '이름은 1자에서 $1자까지 쓸 수 있습니다.'],
  [/^That machine has been added already, as (".*")/, '이미 추가한 컴퓨터입니다: $1'],
  [/^(?:Another machine is called|The name) (".*")/, '이미 쓰고 있는 이름입니다: $1'],
  [/^Bullpen watches at most (\d+)/, '컴퓨터는 $1대까지 추가할 수 있습니다.'],
  [/^Machines belong to your own office/, '컴퓨터는 내 사무실이 열려 있을 때만 바꿀 수 있습니다.'],
  [/^Give the address of your tunnel/, '터널이나 프록시의 주소만 적어 주세요. 예: https://desk.example.ts.net'],
  [/^The port must be/, '포트는 1에서 65535 사이의 정수여야 합니다.'],
  [/^Sharing is off/, '공유가 꺼져 있습니다. 먼저 터널의 주소를 적어 주세요.'],
  [/^There are (\d+) devices and links/, '기기와 링크가 이미 $1개입니다. 먼저 하나를 해지해 주세요.'],
  [/^(?:No device or link is|You follow no office) called/, '이미 목록에서 사라졌습니다.'],
  [/^That code pairs a phone/, '휴대폰을 연결하는 코드입니다. 대신 링크를 받아 주세요.'],
  [/^That is not a whole Bullpen link/, '온전한 Bullpen 링크가 아닙니다. 링크는 "#key="와 32자로 끝납니다.'],
  [/^You follow (\d+) offices/, '이미 사무실 $1곳을 보고 있습니다. 먼저 하나를 삭제해 주세요.'],
  [/^You already follow that link, as (".*")/, '이미 추가한 링크입니다: $1'],
];

/** Anything else, such as the system's own error, stays as it was said. */
export function refusalInKorean(message: string): string {
  for (const [said, korean] of KOREAN) {
    const [start] = said.exec(message) ?? [];
    if (start) return start.replace(said, korean);
  }
  return message;
}
