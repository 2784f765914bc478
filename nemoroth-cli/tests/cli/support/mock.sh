# A UCI engine that knows one move for each colour, and misbehaves on request.
# usage: sh mock.sh BEHAVIOUR [WHITE_MOVE]; what it is told is appended to BEHAVIOUR.log
while read -r line; do
    echo "$line" >> "$1.log"
    case $line in
        uci) printf 'id name %s\noption name Move Overhead type spin\nuciok\n' "$1" ;;
        isready) echo readyok ;;
        position*moves*) move=h7h6 ;;
        position*) move=${2:-h2h3} ;;
        quit) exit ;;
        go*)
            case $1 in
                crash) exit 1 ;;
                crash-once) [ -e crashed ] || { : > crashed; exit 1; } ;;
                hang) continue ;;
                babble) while echo "info string still here"; do :; done ;;
                illegal) move=a1a8 ;;
                gloomy) printf 'info depth 1 multipv 1 score cp -500\ninfo multipv 2 score cp 0\n' ;;
                calm) printf 'info score cp 5\ninfo score cp -900 upperbound\ninfo string score mate -1\n' ;;
                resign) move=0000 ;;
            esac
            printf 'info string \377\r\nbestmove %s\r\n' "$move" ;;
    esac
done
