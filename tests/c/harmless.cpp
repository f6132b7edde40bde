// As harmless.c, for the parts of the C++ standard library that may make a system call.
#include <atomic>
#include <cassert>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <future>
#include <iomanip>
#include <iostream>
#include <locale>
#include <mutex>
#include <random>
#include <system_error>
#include <thread>

using namespace std::chrono_literals;

namespace {

void printing() {
    std::ios::sync_with_stdio(false);
    int number;
    assert(!(std::cin >> number) && std::cin.rdbuf()->in_avail() <= 0);
    std::cout << std::string(20000, 'x') << std::cout.tellp() << std::endl;
    std::clog << std::make_error_code(std::errc::invalid_argument).message() << '\n';
    std::wcout << L"wide" << std::endl;
    std::time_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
    std::cout.imbue(std::locale(""));
    std::cout << std::put_time(std::localtime(&now), "%Z") << '\n';
    try {
        std::locale("en_US.UTF-8");
    } catch (const std::runtime_error &) {
    }
}

void waiting() {
    assert(std::thread::hardware_concurrency() == 1);
    std::this_thread::sleep_for(1us);
    std::this_thread::yield();
    std::once_flag once;
    std::call_once(once, [] {});
    std::mutex mutex;
    std::unique_lock lock(mutex);
    assert(std::condition_variable().wait_for(lock, 1us) == std::cv_status::timeout);
    std::promise<int> promise;
    auto future = promise.get_future();
    assert(future.wait_for(1us) == std::future_status::timeout);
    promise.set_value(1);
    assert(future.get() + std::async(std::launch::deferred, [] { return 1; }).get() == 2);
}

uint32_t turn_action() {
    static bool tried = [] {
        printing();
        waiting();
        std::random_device device;
        std::mt19937{device()}();
        device.entropy();
        std::error_code error;
        assert(std::filesystem::current_path(error).empty());
        std::cout << "all done\n";
        return true;
    }();
    return tried ? 8 : 9;
}

}  // namespace

struct Table {
    uint32_t version, size;
    void *lifecycle[5], *initialize;
    uint32_t (*turn_action)();
    void *notices[2], *end_round;
};

extern "C" const Table joust_mineopoly_v1 = {1, sizeof(Table), {}, nullptr, turn_action, {}, nullptr};
